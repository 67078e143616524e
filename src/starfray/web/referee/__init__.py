"""The referee's powers, as additions to the battle screen."""
