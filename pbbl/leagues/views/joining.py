"""The pages that someone opens before he is a member, or when he cannot sign in."""

from typing import Any

from allauth.account.views import SignupView
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from pbbl.accounts.models import User
from pbbl.accounts.refusals import Forbidden, Refused
from pbbl.accounts.services import may_found_league
from pbbl.accounts.throttle import Throttle
from pbbl.leagues.access import FORM
from pbbl.leagues.forms import FoundLeagueForm
from pbbl.leagues.models import Invite
from pbbl.leagues.pages import done, form_token, posted, refusals_on, render_form
from pbbl.leagues.password_links import account_opened_by
from pbbl.leagues.services import joining
from pbbl.rules.presets import PRESETS


@login_required
@require_http_methods(FORM)
def found(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if not may_found_league(request.user):
        raise Forbidden("Only the site's owner, and those he names, can found a league here.")
    form = FoundLeagueForm(posted(request))
    if form.is_valid():
        rules = PRESETS[form.cleaned_data.pop("preset")].rules
        with refusals_on(form):
            league = joining.found_league(
                by=request.user, key=form_token(request), rules=rules, **form.cleaned_data
            )
            return done(request, f"{league} is founded.", league.get_absolute_url())
    return render_form(request, "leagues/found.html", form)


class _SignUpAndJoin(SignupView):  # type: ignore[misc]
    template_name = "leagues/join.html"

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)
        user = self.request.user
        return _join(self.request, user, self.extra_context["invite"]) if user.pk else response


@require_http_methods(FORM)
def join(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """The token is the permission, so this is the one league page that an outsider may open."""
    if not Throttle("invite", settings.INVITE_RATE).allow_request(request):
        return render(request, "429.html", status=429)
    invites = Invite.objects.select_related("league")
    invite = invites.filter(league__slug=slug, token=token, is_revoked=False).first()
    if invite is None:
        return render(request, "leagues/invite_gone.html", status=404)
    user = request.user
    if not isinstance(user, User):
        response: HttpResponse = _SignUpAndJoin.as_view(extra_context={"invite": invite})(request)
        return response
    if invite.league.members.filter(user=user).exists():
        return redirect(invite.league)
    if request.method == "POST":
        return _join(request, user, invite)
    return render(request, "leagues/join.html", {"invite": invite})


def _join(request: HttpRequest, user: User, invite: Invite) -> HttpResponse:
    try:
        joining.join_league(by=user, invite=invite)
    except Refused:
        return render(request, "leagues/invite_gone.html", status=404)
    league = invite.league
    return done(request, f"Welcome to {league}. Now make your team.", league.url("new_team"))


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
