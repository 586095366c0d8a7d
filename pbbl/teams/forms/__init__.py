"""The forms that create, edit and overrule a team."""
