"""What waits for a coach, and for the commissioner."""
