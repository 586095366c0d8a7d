"""A team's roster: its players, what they cost, and how they change."""
