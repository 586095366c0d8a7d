"""The forms for a coach's story of a match, and for a comment on it."""

from django import forms

from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import MarkdownField, NoteField


class StoryForm(EditForm):
    text = MarkdownField(label="Your side of the story", required=False)


class CommentForm(forms.Form):
    text = NoteField(label="Your comment", max_length=1_000)
