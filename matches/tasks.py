"""The background jobs of matches, imported here for a worker to find."""

from matches.services.settling import settle_when_due

__all__ = ["settle_when_due"]  # Here, where a worker looks for it.
