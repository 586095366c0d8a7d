"""Leagues and their members, with the access checks, locks, acts and jobs that all apps use."""
