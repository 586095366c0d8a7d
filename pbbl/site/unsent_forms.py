"""Forms that were sent while signed out. They wait in the browser's session for a sign-in."""

from dataclasses import asdict

from django.conf import settings
from django.http import HttpRequest

from pbbl.core.digests import digest
from pbbl.core.reposting import PostedForm
from pbbl.core.throttle import Throttle

# Anyone at all can have a form kept, so there is a limit to how much.
MOST_FORMS = 5
MOST_CHARACTERS = 200_000

KEY_FIELD = "unsent_form"
_SESSION_KEY = "unsent_forms"


def keep(request: HttpRequest, form: PostedForm) -> str | None:
    """Returns the key that it is kept under, or None if it is not one to keep."""
    if form.is_bare_button or form.has_password or len(str(form)) > MOST_CHARACTERS:
        return None
    if not Throttle("unsent-form", settings.UNSENT_FORM_RATE).allow_request(request):
        return None
    # One that was kept before keeps its place, and so does a double tap.
    key = request.POST.get(KEY_FIELD, "")
    if key not in waiting(request):
        key = digest([form.action, form.fields])
    forms = waiting(request) | {key: form}
    _store(request, dict(list(forms.items())[-MOST_FORMS:]))
    return key


def waiting(request: HttpRequest) -> dict[str, PostedForm]:
    """By their keys, oldest first."""
    stored = request.session.get(_SESSION_KEY, {})
    return {key: PostedForm(**values) for key, values in stored.items()}


def discard(request: HttpRequest, key: str) -> None:
    forms = waiting(request)
    if forms.pop(key, None):
        _store(request, forms)


def _store(request: HttpRequest, forms: dict[str, PostedForm]) -> None:
    request.session[_SESSION_KEY] = {key: asdict(form) for key, form in forms.items()}
