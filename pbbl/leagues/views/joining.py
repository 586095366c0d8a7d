"""The pages that someone opens before he has a league, or when he cannot sign in."""

from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from pbbl.accounts.models import User
from pbbl.accounts.services import may_found_league
from pbbl.core.refusals import Forbidden
from pbbl.core.views import done, form_token, posted, refusals_on, render_form
from pbbl.leagues.access import FORM
from pbbl.leagues.forms import FoundLeagueForm
from pbbl.leagues.password_links import account_opened_by
from pbbl.leagues.services import joining


@login_required
@require_http_methods(FORM)
def found(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if not may_found_league(request.user):
        raise Forbidden("Only the site's owner, and those he names, can found a league here.")
    form = FoundLeagueForm(posted(request), request.FILES or None)
    if form.is_valid():
        data = form.cleaned_data
        with refusals_on(form):
            league = joining.found_league(
                by=request.user,
                key=form_token(request),
                rules=form.rules(),
                name=data["name"],
                slug=data["slug"],
                is_public=data["is_public"],
                time_zone=data["time_zone"],
            )
            return done(request, f"{league} is founded.", league.get_absolute_url())
    return render_form(request, "leagues/found.html", form)


@never_cache
@require_http_methods(FORM)
def new_password(request: HttpRequest, secret: str) -> HttpResponse:
    user = account_opened_by(secret)
    if user is None:
        return render(request, "leagues/password_link_gone.html", status=404)
    form = SetPasswordForm(user, posted(request))
    if form.is_valid():
        login(request, form.save(), backend=settings.AUTHENTICATION_BACKENDS[0])
        return done(request, "Your new password is set.", reverse("arrive"))
    return render_form(request, "leagues/new_password.html", form, account=user)
