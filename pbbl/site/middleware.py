"""Middleware that refuses huge requests, and keeps a form that was sent while signed out."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from pbbl.core.reposting import PostedForm
from pbbl.environment import BODY_ERROR
from pbbl.site import errors, unsent_forms

MOST_BYTES = 20 * 1024 * 1024

Handler = Callable[[HttpRequest], HttpResponse]


def refuse_huge_requests(get_response: Handler) -> Handler:
    """Django limits a form's text, but would write an upload of any size to disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if error := request.META.get(BODY_ERROR):
            raise error  # `not_saved` explains it.
        length = request.META.get("CONTENT_LENGTH") or "0"
        if str(length).isdecimal() and int(length) > MOST_BYTES:
            return HttpResponse(render_to_string("413.html"), status=413)
        return get_response(request)

    return middleware


def keep_unsent_forms(get_response: Handler) -> Handler:
    """When any view answers a form by asking for a sign-in, the form is kept for afterwards."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.method != "POST" or request.path.startswith("/api/"):
            return response
        if _asks_for_sign_in(response):
            return _keep(request, response)
        # One that met an error page stays, as nothing else shows what was typed.
        was_taken = response.status_code < 400 or response.status_code == 422
        if was_taken and (key := request.POST.get(unsent_forms.KEY_FIELD)):
            unsent_forms.discard(request, key)
        return response

    return middleware


def _asks_for_sign_in(response: HttpResponse) -> bool:
    target = response.headers.get("HX-Redirect") or response.headers.get("Location", "")
    return target.startswith(reverse(settings.LOGIN_URL))


def _keep(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if errors.is_live_update(request):
        return errors.banner(request, "You are signed out.")
    if "HX-Redirect" in response:  # The console's outbox keeps its own taps.
        messages.info(request, "You are signed out. Sign in, and your taps are sent.")
        return response
    form = PostedForm.of(request)
    if key := unsent_forms.keep(request, form):
        messages.info(request, "You are signed out. What you typed is kept: sign in to send it.")
        return redirect_to_login(reverse("unsent_form", args=[key]))
    if not form.has_password:
        messages.error(
            request, "You are signed out, so that was not saved. Sign in, then do it again."
        )
    return response
