"""The lengths of what people type, for both the forms and the columns."""

NAME_LENGTH = 40
NOTE_LENGTH = 500
