from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest

from pbbl.accounts.models import User
from pbbl.accounts.services import claim_site_if_new

USERNAME_VALIDATORS = [
    UnicodeUsernameValidator(message="Use letters, numbers and . _ - with no spaces."),
    MaxLengthValidator(30),
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit)
        claim_site_if_new(user=user)
        return user
