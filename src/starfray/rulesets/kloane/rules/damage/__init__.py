"""What a hit does: the hull, the charts, and their results for ships, wings and people."""
