"""Coming into a league by its invite link, for the first time or after being removed."""

from typing import Any

from allauth.account.views import SignupView
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from pbbl.accounts.models import User
from pbbl.core.refusals import Refused
from pbbl.core.throttle import Throttle
from pbbl.core.views import done
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.models import Invite
from pbbl.leagues.pages import actor
from pbbl.leagues.services.joining import former_member, join_league
from pbbl.site import returning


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
    context = {"invite": invite, "former": former_member(invite.league, user)}
    return render(request, "leagues/join.html", context)


def _join(request: HttpRequest, user: User, invite: Invite) -> HttpResponse:
    league = invite.league
    try:
        if former_member(league, user):
            returning.ask_to_return(by=user, invite=invite)
            return redirect(invite)
        join_league(by=user, invite=invite)
    except Refused:
        return render(request, "leagues/invite_gone.html", status=404)
    return done(request, f"Welcome to {league}. Now make your team.", league.url("new_team"))


@league_view(Access.COMMISSIONER, POST)
def answer_return(request: LeagueRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.league.members, pk=member_id)
    if request.POST.get("answer") == "admit":
        returning.readmit_member(**actor(request), member=member)
        return done(request, f"{member} is a member again.", request.league.url("members"))
    returning.refuse_return(**actor(request), member=member)
    return done(request, f"{member} stays out.", request.league.url("members"))
