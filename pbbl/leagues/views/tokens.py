from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache

from pbbl.leagues import api_tokens
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.forms import TokenForm
from pbbl.leagues.models import ApiToken
from pbbl.leagues.pages import actor, done, posted, refusals_on, render_form


@never_cache
@league_view(Access.MEMBER, FORM)
def page(request: LeagueRequest) -> HttpResponse:
    who, form, made = actor(request), TokenForm(posted(request)), None
    if form.is_valid():
        with refusals_on(form):
            secret = api_tokens.new_secret()
            api_tokens.make_token(**who, digest=api_tokens.hashed(secret), **form.cleaned_data)
            form, made = TokenForm(), secret
    tokens = ApiToken.objects.filter(member__league=request.league).select_related("member")
    tokens = tokens if who["by"].is_commissioner else tokens.filter(member=who["by"])
    return render_form(
        request, "leagues/tokens.html", form, made=made, tokens=tokens.order_by("id")
    )


@league_view(Access.MEMBER, POST)
def revoke(request: LeagueRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(ApiToken, member__league=request.league, pk=token_id)
    api_tokens.revoke_token(**actor(request), token=token)
    return done(request, "That token no longer works.", request.league.url("api_tokens"))
