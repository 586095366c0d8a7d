"""What a match leaves to be read: its rows, its report, its card and its sheet."""
