"""The pages for founding a league, and for its members and settings."""
