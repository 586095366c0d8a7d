"""The lengths of what people type, for both the forms and the columns."""

NAME_LENGTH = 40
NOTE_LENGTH = 500
PLACE_LENGTH = 100
CONTACT_LENGTH = 150
