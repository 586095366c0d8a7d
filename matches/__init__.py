"""Fixtures and matches: playing, reporting, settling and correcting them."""
