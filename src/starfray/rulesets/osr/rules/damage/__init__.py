"""What a hit does to a ship, and how that is repaired."""
