"""A league's rule book: the house rules, with its own settings, prices and tables."""
