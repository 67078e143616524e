"""Ship designs from and to stat blocks, spreadsheets and ship files. `ships.import_ships` is the way in."""
