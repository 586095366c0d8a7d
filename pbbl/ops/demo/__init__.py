"""The demo league: its made-up teams, and the code that plays their history."""
