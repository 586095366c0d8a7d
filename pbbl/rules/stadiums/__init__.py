"""A team's ground: buying upgrades, paying for them, and what they do in a match."""
