"""The services that change a fixture or a match."""
