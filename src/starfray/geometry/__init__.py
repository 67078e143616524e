"""Squares, hexes, tracks and arcs, in integer arithmetic. `x` grows east and `y` north."""
