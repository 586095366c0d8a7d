"""Kicks in a match, where the players, the weather, the walls and the rules are known."""

from uuid import UUID

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect

from kicking.board import Board
from kicking.views import render_board
from matches.console.folding import folded
from matches.console.kicks import surroundings_of
from matches.forms.taps import PlacingForm, split
from matches.models import Match
from matches.queries import fixtures_of
from matches.services import kicks
from matches.views.actions import console_action, log_play
from pbbl.core.refusals import Refused
from pbbl.core.views import cleaned
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.match.events import Event, in_order_of_play
from pbbl.rules.match.plays.kicked import Kicked


@league_view(Access.READER)
def board(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    match = fixture.matches.filter(status=Match.Status.LIVE).first()
    if match is None:
        return redirect(request.league.url("match", fixture.pk))
    log = match.log()
    state = folded(match.snapshot, log)
    return render_board(
        request,
        surroundings_of(state, log),
        "matches/kick.html",
        fixture=fixture,
        match=match,
        may_log=fixture.is_run_by(request.member),
        has_kicked_off=state.kick_off is not None,
    )


def _board_as_sent(request: LeagueRequest, match: Match, log: list[Event]) -> Board:
    query = QueryDict(request.POST.get("board", "").removeprefix("?"), mutable=True)
    if "dice" in request.POST:  # Those that the phone has followed since the board was drawn.
        query["dice"] = request.POST["dice"]
    worked = Board(query, surroundings_of(folded(match.snapshot, log), log))
    if worked.notices:
        raise Refused(worked.notices[0])
    return worked


def _as_a_play(worked: Board) -> Kicked:
    return Kicked(*split(worked.asked["player"]), worked.kick, worked.numbers)


@console_action
def log_kick(request: LeagueRequest, match: Match) -> None:
    if "same" in request.POST:
        return
    log = match.log()
    worked = _board_as_sent(request, match, log)
    if not (worked.player and worked.what_now):
        raise Refused("Pick the kicker and roll the dice before you log the kick.")
    play = _as_a_play(worked)
    attempt: UUID | None = worked.asked.get("attempt")
    if worked.is_logged:
        standing, _ = in_order_of_play(log)
        if any(each.id == str(attempt) and each.body == play for each in standing):
            return
        raise Refused("That kick has been logged once. For another, open the kick board afresh.")
    log_play(request, match, play, attempt)


@console_action
def kick_off(request: LeagueRequest, match: Match) -> None:
    worked = _board_as_sent(request, match, match.log())
    roll_the_rest = request.POST.get("do") == "roll"
    is_a_kick_off = worked.player and worked.is_ready and worked.kick.kind == "kickoff"
    if not (is_a_kick_off and (roll_the_rest or worked.what_now)):
        raise Refused("Pick the kicker and roll the dice before you log the kick-off.")
    placing = cleaned(PlacingForm(request.POST))
    kicks.kick_off(
        **actor(request),
        match=match,
        drive=request.POST.get("drive", ""),
        kicked=_as_a_play(worked),
        roll_the_rest=roll_the_rest,
        shown=request.POST.get("shown", ""),
        seen=placing["seen"],
        tapped_at=placing["tapped_at"],
    )
