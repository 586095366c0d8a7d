"""The forms for setting up, drawing and changing competitions."""
