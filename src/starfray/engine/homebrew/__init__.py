"""Homebrew: one small vocabulary for actions, traits and rulings, which every rule set speaks."""
