"""The site owner's forms for making a password link and for removing a league."""

from typing import Any

from django import forms

from pbbl.accounts.models import User
from pbbl.core.fields import NameField
from pbbl.leagues.models import League


class PasswordLinkForm(forms.Form):
    account = NameField(label="His username", help_text="It is the name that his leagues call him.")

    def clean_account(self) -> User:
        name = self.cleaned_data["account"]
        if account := User.objects.filter(username__iexact=name).first():
            return account
        raise forms.ValidationError(f"No account is called {name}.")


class RemoveLeagueForm(forms.Form):
    address = NameField()

    def __init__(self, data: Any, *, league: League) -> None:
        super().__init__(data)
        self.slug = league.slug
        self.fields["address"].label = f"To go ahead, type {league.slug}"

    def clean_address(self) -> None:
        if self.cleaned_data["address"].lower() != self.slug.lower():
            raise forms.ValidationError(f"That is not {self.slug}, so nothing was removed.")
