"""Simulations in the browser: how deadly an encounter is, how to balance it, and the odds from here."""
