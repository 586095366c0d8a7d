"""A match: its log of events, the referee that reads it, and the settlement that follows."""
