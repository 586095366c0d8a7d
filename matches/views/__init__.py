"""The pages of a fixture, and the taps of its console."""
