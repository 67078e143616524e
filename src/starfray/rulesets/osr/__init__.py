"""OSR starship combat: squares, eight facings, and a maneuver roll before initiative."""
