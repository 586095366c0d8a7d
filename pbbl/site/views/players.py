"""A player's page, and his trading card as a picture."""

from django.http import HttpResponse
from django.shortcuts import render

from matches.models import PastCareer
from matches.queries import career_of
from pbbl.core.digests import digest
from pbbl.documents.cards import Card
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.kept_files import kept_card
from pbbl.rules.teams.skills import as_played
from pbbl.site.cards import player_card
from pbbl.teams import rosters
from pbbl.teams.firings import fired_players
from pbbl.teams.views.frame import player_in, team_context


@league_view(Access.READER)
def player(request: LeagueRequest, player_id: int) -> HttpResponse:
    row = player_in(request, player_id)
    appearances, totals = career_of(row, with_kicks=request.league.rules.kicking)
    photo = row.photos.first()
    shown = as_played(row.as_value(), request.league.rules)
    context = team_context(request, row.team) | {
        "photo": photo,
        "url": public_origin(request) + request.path,
        "version": digest([shown, totals, photo, row.team.badge, request.league.name]),
        "row": row,
        "player": shown,
        "appearances": appearances,
        "totals": totals,
        "past_career": PastCareer.objects.filter(player=row).first(),
    }
    may_return = context["can_act"] and row.status == "retired"
    if may_return and (firing := fired_players(row.team).get(row)):
        market = rosters.market_for(row.team, request.league.rules)
        context["return_deal"] = market.take_back(row.as_value(), firing)
    return render(request, "site/player.html", context)


@league_view(Access.READER)
def card(request: LeagueRequest, player_id: int) -> HttpResponse:
    league = request.league

    def draw() -> Card:
        row = player_in(request, player_id)
        _, totals = career_of(row, with_kicks=league.rules.kicking)
        return player_card(row, as_played(row.as_value(), league.rules), totals, league)

    return kept_card(request, draw)
