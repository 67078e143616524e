"""The computer's players, by level. They work for every rule set, on top of its own tactics."""
