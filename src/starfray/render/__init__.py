"""Battles and rules for people to read: logs, posts, the map picture and the rule reference."""
