"""The pages for making and revoking API tokens."""

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues import api_tokens
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.forms import TokenForm
from pbbl.leagues.models import ApiToken, Member
from pbbl.leagues.pages import actor


def _tokens(member: Member) -> QuerySet[ApiToken]:
    """Returns the tokens that this member may see and revoke."""
    tokens = ApiToken.objects.filter(member__league=member.league_id).select_related("member")
    if not member.is_commissioner:
        tokens = tokens.filter(member=member)
    return tokens.order_by("id")


@never_cache
@league_view(Access.MEMBER, FORM)
def page(request: LeagueRequest) -> HttpResponse:
    who = actor(request)
    form = TokenForm(posted(request))
    made = None
    if form.is_valid():
        with refusals_on(form):
            secret = api_tokens.secret_for(**who, **form.cleaned_data)
            api_tokens.make_token(**who, digest=api_tokens.hashed(secret), **form.cleaned_data)
            form = TokenForm()
            made = secret
    return render_form(request, "leagues/tokens.html", form, made=made, tokens=_tokens(who["by"]))


@league_view(Access.MEMBER, POST)
def revoke(request: LeagueRequest, token_id: int) -> HttpResponse:
    who = actor(request)
    token = get_object_or_404(_tokens(who["by"]), pk=token_id)
    if not is_confirmed(request):
        loss = f"Any program that uses this token of {token.member} is shut out, for good."
        return ask_first(request, f"Revoke “{token}”?", [loss], button="Revoke it")
    api_tokens.revoke_token(**who, token=token)
    return done(request, "That token no longer works.", request.league.url("api_tokens"))
