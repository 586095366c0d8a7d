"""Template tags and filters for the pages of a match."""
