"""Maneuvering, moving, and what a ship may run into or land on."""
