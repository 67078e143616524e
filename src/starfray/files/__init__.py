"""Reading and writing TOML: designs, scenarios, house rules, campaigns, and importing ships."""
