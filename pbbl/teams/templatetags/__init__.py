"""Template tags for showing a team."""
