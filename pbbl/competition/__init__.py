"""Seasons: the draw, the table, the play-offs and the close."""
