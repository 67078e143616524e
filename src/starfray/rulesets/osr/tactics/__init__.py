"""How a regular captain fights this game. It uses only what the ship's side can see."""
