"""The pages before a battle: choosing one, and taking a seat at it."""
