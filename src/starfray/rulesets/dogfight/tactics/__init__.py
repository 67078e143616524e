"""How a regular captain and crew fight, which is also what people see as the suggested answer."""
