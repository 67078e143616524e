"""What every rule set runs on. Nothing here knows any game."""
