"""Measurements of speed and of play. `make bench` runs them; docs/benchmarks.md holds the figures."""
