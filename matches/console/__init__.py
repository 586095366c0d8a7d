"""The live console: what it shows, and how a tap reaches the log."""
