"""The referee's designs, characters and house rules."""
