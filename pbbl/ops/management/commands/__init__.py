"""The `serve`, `demo`, `audit`, `backup` and `restore` commands."""
