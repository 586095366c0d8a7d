"""The pages that change a ground, and the league's catalogue and tables."""
