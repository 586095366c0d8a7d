"""Template filters for the kick board."""
