"""The pages of a season, for readers and for the commissioner."""
