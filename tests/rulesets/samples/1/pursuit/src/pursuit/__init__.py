"""Pursuit: ships on a line close in or brace, then shoot."""
