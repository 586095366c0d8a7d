"""The site's changes to allauth: usernames, the first account, and counting wrong passwords."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.auth.views import redirect_to_login
from django.core.validators import MaxLengthValidator
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from pbbl.accounts.models import User
from pbbl.accounts.services import claim_site_if_new

USERNAME_VALIDATORS = [
    UnicodeUsernameValidator(message="Use letters, numbers and . _ - with no spaces."),
    MaxLengthValidator(30),
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:  # Taken while the password was being hashed: a double tap, mostly.
            messages.info(request, "That account was made a moment ago. If it is yours, sign in.")
            back = request.POST.get("next") or request.path
            raise ImmediateHttpResponse(redirect_to_login(back)) from None
        claim_site_if_new(user=user)
        return user

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Counts wrong guesses against one account's password, by whatever host they came.

        Setting a new password therefore ends a lock-out.
        """
        name = credentials.get("username", "")
        account = User.objects.filter(username__iexact=name).first()
        if account is None:
            return f"name:{name.lower()}"
        return f"account:{account.pk}:{account.get_session_auth_hash()}"
