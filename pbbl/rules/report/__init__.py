"""The written report of a match, made from its settlement."""
