"""The rules: the phases of a round, carriers, hazards, damage and repairs."""
