"""Forms that are derived from typed models."""
