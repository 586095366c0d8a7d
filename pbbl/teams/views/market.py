"""The pages for hiring, firing and staff, and a team's ledger."""

from typing import get_args

from django.http import Http404, HttpResponse
from django.shortcuts import render

from pbbl.core.refusals import Refused
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.teams.roster import Asset, assets_of
from pbbl.rules.teams.skills import as_played
from pbbl.teams import ledger, rosters
from pbbl.teams.forms.editing import HireForm
from pbbl.teams.permissions import require_coach
from pbbl.teams.services import market as services
from pbbl.teams.views.frame import player_in, team_context, team_in


@league_view(Access.MEMBER, FORM)
def hire(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    market = rosters.market_for(team, request.league.rules)
    form = HireForm(posted(request))
    if form.is_valid():
        require_coach(request.member, team)
        pick = next((each for each in market.picks if each.key == request.POST.get("pick")), None)
        with refusals_on(form):
            if pick is None:
                raise Refused("Tap the price of the player that you want.")
            services.hire_player(**actor(request), team=team, pick=pick.but(**form.cleaned_data))
            return done(request, f"{pick.title} hired.", request.path)
    roster = market.roster
    return render_form(
        request,
        "teams/hire.html",
        form,
        **team_context(request, team),
        roster=roster,
        picks=[(pick, market.hire(pick), roster.holding(pick.position)) for pick in market.picks],
        journeymen=[
            (row.pk, as_played(row.as_value(), market.rules), market.take_on(row.as_value()))
            for row in team.players.filter(status="journeyman").order_by("number")
        ],
        assets=[
            (kind, roster.count(key), market.buy(key), market.give_up(key))
            for key, kind in assets_of(team.race).items()
            if kind.most
        ],
    )


@league_view(Access.MEMBER, POST)
def trade(request: LeagueRequest, team_id: int, asset: Asset) -> HttpResponse:
    if asset not in get_args(Asset):
        raise Http404
    team = team_in(request, team_id)
    buying = "give_up" not in request.POST
    services.trade_asset(**actor(request), team=team, asset=asset, buying=buying)
    message = f"{assets_of(team.race)[asset].name}: one {'more' if buying else 'fewer'}."
    return done(request, message, request.league.url("hire", team.pk))


@league_view(Access.MEMBER, POST)
def take_on(request: LeagueRequest, player_id: int) -> HttpResponse:
    player = player_in(request, player_id)
    services.hire_journeyman(**actor(request), player=player)
    return done(request, f"{player} has signed.", request.league.url("hire", player.team_id))


@league_view(Access.MEMBER, POST)
def release(request: LeagueRequest, player_id: int) -> HttpResponse:
    player = player_in(request, player_id)
    services.release_player(**actor(request), player=player)
    return done(request, f"{player} has left.", request.league.url("team", player.team_id))


@league_view(Access.MEMBER, POST)
def take_back(request: LeagueRequest, player_id: int) -> HttpResponse:
    player = player_in(request, player_id)
    services.take_back_player(**actor(request), player=player)
    return done(request, f"{player} is back.", request.league.url("team", player.team_id))


@league_view(Access.READER)
def money(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    context = team_context(request, team) | {"statement": ledger.statement(team)}
    return render(request, "teams/ledger.html", context)
