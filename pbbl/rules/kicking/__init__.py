"""The kicking rules: what is legal, where the ball goes, and the odds."""
