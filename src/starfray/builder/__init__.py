"""What the shipyard and the scenario builder do, apart from drawing it."""
