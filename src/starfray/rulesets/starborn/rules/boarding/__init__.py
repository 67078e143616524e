"""Grappling, and the fight for the decks."""
