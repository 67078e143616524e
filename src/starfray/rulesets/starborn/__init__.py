"""StarBorn: sailing ships in wildspace, on hexes, on squares or with no map."""
