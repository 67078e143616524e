"""Opposed-skill starship combat: dodge and shield rolls, fires, and a crew at work between volleys."""
