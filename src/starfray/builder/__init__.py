"""What the shipyard and the encounter builder do, apart from drawing it."""
