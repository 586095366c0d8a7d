"""A season: its fixtures, table, play-offs and ratings."""
