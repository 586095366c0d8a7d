"""The services that change a ground, its bills and the league's catalogue."""
