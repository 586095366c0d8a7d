"""Bringing a league in from elsewhere: its rosters, grounds, careers and past seasons."""
