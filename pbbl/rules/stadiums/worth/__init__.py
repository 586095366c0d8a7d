"""What an upgrade is worth to one team: what it changes, what it costs, and when it pays."""
