"""A form field for choosing a member of a league."""

from typing import TYPE_CHECKING

from django import forms

from pbbl.leagues.models import Member

if TYPE_CHECKING:
    _Field = forms.ModelChoiceField[Member]
else:
    _Field = forms.ModelChoiceField


class MemberChoiceField(_Field):
    default_error_messages = {"invalid_choice": "Choose someone else who is still in the league."}

    def label_from_instance(self, obj: Member) -> str:
        return obj.label
