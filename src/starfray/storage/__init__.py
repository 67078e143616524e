"""Battles kept in SQLite, in the data folder."""
