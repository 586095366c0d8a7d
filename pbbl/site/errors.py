"""The answers to a form whose CSRF token has gone stale."""

from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRefresh, reswap, retarget

from pbbl.core.reposting import PostedForm


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The answer to a bad CSRF token, which every open page has after a sign-in in another tab."""
    if is_live_update(request):
        return banner(request, "This page went stale, so it has stopped updating.")
    if request.headers.get("HX-Request"):
        response = HttpResponseClientRefresh()
        response.status_code = 403
        return response
    # To offer another site's form, with a good token, would be to forge it for them.
    if request.method != "POST" or not _is_from_this_site(request):
        return render(request, "403_csrf.html", status=403)
    form = PostedForm.of(request)
    if form.has_password:
        return render(request, "403_csrf.html", {"form_page": form.action}, status=403)
    if not request.user.is_authenticated:
        return redirect_to_login(form.came_from)  # `keep_unsent_forms` takes it from here.
    return render(request, "account/unsent_form.html", {"posted": form}, status=403)


def is_live_update(request: HttpRequest) -> bool:
    """Whether htmx sent it, from a form still being filled in. The console's outbox is not htmx."""
    return "HX-Current-URL" in request.headers


def banner(request: HttpRequest, trouble: str) -> HttpResponse:
    """Answers a live update without leaving the page, or touching what is typed in it."""
    response = render(request, "parts/keep_typing.html", {"trouble": trouble}, status=422)
    response["HX-Reselect"] = "#trouble"
    retarget(response, "#trouble")
    # Delayed, because `site.js` clears the banner as each request ends.
    return reswap(response, "outerHTML swap:1ms")  # type: ignore[arg-type]


def _is_from_this_site(request: HttpRequest) -> bool:
    source = request.headers.get("Origin") or request.headers.get("Referer", "")
    try:
        return urlsplit(source).netloc == request.get_host()
    except ValueError:
        return False
