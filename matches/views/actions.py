"""The taps of a live match. Each answers with the console as it now is."""

from collections.abc import Callable
from functools import wraps
from uuid import uuid5

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from matches.forms import AnswerForm, CasualtyForm, ConfirmForm, DisputeForm, FeatForm
from matches.models import Match
from matches.services import events, settling, starting
from matches.services.locks import require_part_in
from matches.views.console import render_console
from pbbl.accounts.refusals import Forbidden, Refused
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.acts import digest
from pbbl.leagues.pages import actor, cleaned
from pbbl.rules.match.events import FinalWhistle, Play


def console_action(action: Callable[[LeagueRequest, Match], None]) -> Callable[..., HttpResponse]:
    @league_view(Access.MEMBER, POST)
    @wraps(action)
    def view(request: LeagueRequest, fixture_id: int, match_id: int) -> HttpResponse:
        # The address names the match, so that a stale page cannot write into a replay.
        matches = Match.objects.select_related("fixture__home", "fixture__away", "fixture__season")
        match = get_object_or_404(
            matches, pk=match_id, fixture=fixture_id, fixture__season__league=request.league
        )
        require_part_in(request.member, match.fixture)
        page = request.league.url("match", fixture_id)
        try:
            action(request, match)
        except Forbidden:
            raise
        except Refused as refusal:
            match.refresh_from_db(fields=["status"])
            if request.htmx and match.status == Match.Status.LIVE:
                return render_console(request, match.fixture, refusal=str(refusal))
            messages.error(request, str(refusal))
            return redirect(page)
        return render_console(request, match.fixture) if request.htmx else redirect(page)

    return view


def log_play(request: LeagueRequest, match: Match, play: Play) -> None:
    who = actor(request)
    events.log_plays(**who, match=match, plays={uuid5(who["key"], digest(play)): play})


@console_action
def play(request: LeagueRequest, match: Match) -> None:
    form = (CasualtyForm if request.POST.get("kind") == "casualty" else FeatForm)(request.POST)
    cleaned(form)
    log_play(request, match, form.play())


@console_action
def whistle(request: LeagueRequest, match: Match) -> None:
    log_play(request, match, FinalWhistle())


@console_action
def answer(request: LeagueRequest, match: Match) -> None:
    events.answer_prompt(**actor(request), match=match, **cleaned(AnswerForm(request.POST)))


@console_action
def roll_the_rest(request: LeagueRequest, match: Match) -> None:
    events.roll_the_rest(**actor(request), match=match)


@console_action
def undo(request: LeagueRequest, match: Match) -> None:
    events.undo_event(**actor(request), match=match, event=request.POST.get("event", ""))


@console_action
def confirm(request: LeagueRequest, match: Match) -> None:
    settling.confirm_match(**actor(request), match=match, **cleaned(ConfirmForm(request.POST)))


@console_action
def dispute(request: LeagueRequest, match: Match) -> None:
    settling.dispute_match(**actor(request), match=match, **cleaned(DisputeForm(request.POST)))


@console_action
def call_off(request: LeagueRequest, match: Match) -> None:
    starting.call_off_match(**actor(request), match=match, as_commissioner="ruling" in request.POST)
