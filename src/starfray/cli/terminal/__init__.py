"""A battle played in the terminal."""
