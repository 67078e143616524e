"""One package for each game. Each is found by entry point, and nothing outside imports it."""
