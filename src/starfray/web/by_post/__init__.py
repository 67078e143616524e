"""The referee's page for a battle by post."""
