"""Competitions: their stages, terms, limits, draws, tables and ratings."""
