"""The services that change a season."""
