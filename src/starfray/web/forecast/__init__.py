"""Simulations in the browser: how deadly a scenario is, how to balance it, and the odds from here."""
