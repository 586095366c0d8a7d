"""A league's own rules: how they are written, checked, put into words and played."""
