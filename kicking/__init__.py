"""The kick board, and the records of the kicks made in matches."""
