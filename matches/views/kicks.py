"""The kick board in a match, where the players, the weather, the walls and the rules are known."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from kicking.board import Board, Surroundings
from kicking.views import render_board
from matches.forms.taps import split
from matches.models import Match
from matches.queries import fixtures_of
from matches.views.actions import console_action, log_play
from pbbl.core.refusals import Refused
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.match.referee import referee
from pbbl.rules.sides import SIDES


def _surroundings(match: Match) -> Surroundings:
    state = referee(match.snapshot, match.log())
    squads = {
        state.side(side).name: {
            f"{side}:{player.id}": player
            for player in sorted(state.side(side).available, key=lambda p: "Kick" not in p.skills)
        }
        for side in SIDES
    }
    return Surroundings(
        rules=state.snapshot.rules,
        players=squads,
        has_walls=state.venue.has_walls,
        weather=state.weather,
    )


@league_view(Access.READER)
def board(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    match = fixture.matches.filter(status=Match.Status.LIVE).first()
    if match is None:
        return redirect(request.league.url("match", fixture.pk))
    return render_board(
        request,
        _surroundings(match),
        "matches/kick.html",
        fixture=fixture,
        match=match,
        may_log=fixture.is_run_by(request.member),
    )


@console_action
def log_kick(request: LeagueRequest, match: Match) -> None:
    if "same" in request.POST:
        return
    worked = Board(QueryDict(request.POST.get("board", "").removeprefix("?")), _surroundings(match))
    if worked.notices:
        raise Refused(worked.notices[0])
    if not (worked.player and worked.what_now):
        raise Refused("Pick the kicker and roll the dice before you log the kick.")
    dice = tuple(roll.total for roll in worked.rolls)
    log_play(request, match, Kicked(*split(worked.asked["player"]), worked.kick, dice))
