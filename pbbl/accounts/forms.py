"""The sign-up form, which asks for the set-up token while the site has no owner."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.core import context
from django import forms
from django.utils.crypto import constant_time_compare

from pbbl.accounts import setup_token


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if setup_token.is_needed(context.request):
            self.fields["setup_token"] = forms.CharField(
                label="Set-up token",
                max_length=100,
                help_text="The server printed it as it started. This account will own the site.",
                widget=forms.TextInput({"autocomplete": "off"}),
            )

    def clean_setup_token(self) -> None:
        if not constant_time_compare(self.cleaned_data["setup_token"], setup_token.setup_token()):
            raise forms.ValidationError("That is not the token that the server printed.")
