"""Guns, missiles and tractor beams, from choosing a shot to the hit."""
