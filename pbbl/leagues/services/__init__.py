"""The services that found a league, and change its members and settings."""
