"""The rules. Start at `turns`, which runs a ship's turn."""
