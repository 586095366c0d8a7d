"""Accounts, signing in, and the site's owner."""
