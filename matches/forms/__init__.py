"""The forms of a match: taps, the quick report, inducements, rulings and comments."""
