"""The management command for rosters."""
