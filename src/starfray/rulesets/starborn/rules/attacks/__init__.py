"""Weapons, spells and rams, and the damage that they do."""
