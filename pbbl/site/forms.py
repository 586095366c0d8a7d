"""The forms for the site's settings and for deleting an account."""

from typing import Any

from django import forms

from pbbl.accounts.models import SiteSettings, User
from pbbl.core.edit_forms import EditForm
from pbbl.core.fields import NameField, NoteField


def _usernames(text: str) -> list[str]:
    return text.replace(",", " ").split()


class SiteForm(EditForm):
    founders = forms.ChoiceField(
        label="Who may found a league",
        choices=SiteSettings.Founders.choices,
        widget=forms.RadioSelect,
    )
    chosen = NoteField(label="Named accounts", required=False, help_text="One username a line.")
    heir = NameField(
        label="Hand the site over to",
        required=False,
        help_text="A username. That account becomes the owner, and you are one no longer.",
    )

    def comparable(self, name: str, value: Any) -> object:
        if name == "chosen":
            return sorted(set(_usernames(value.casefold())))
        return super().comparable(name, value)

    def clean_heir(self) -> User | None:
        name = self.cleaned_data["heir"]
        heir = User.objects.filter(username__iexact=name).first()
        if name and heir is None:
            raise forms.ValidationError(f"No account is called {name}.")
        return heir

    def clean_chosen(self) -> list[User]:
        names = _usernames(self.cleaned_data["chosen"])
        found = {name: User.objects.filter(username__iexact=name).first() for name in names}
        if unknown := [name for name, user in found.items() if user is None]:
            raise forms.ValidationError(f"No account is called {', '.join(unknown)}.")
        return [user for user in found.values() if user]


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        max_length=1_000,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    with_writing = forms.BooleanField(
        label="Delete my stories, comments and photos too", required=False
    )

    def __init__(self, data: Any, *, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")
