"""Sailing on a grid or by narration, chases, and tasks at the helm."""
