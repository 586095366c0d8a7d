"""The `check_roster` command."""
