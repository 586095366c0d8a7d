"""Teams and players: their rosters, gold and history, and importing them."""
