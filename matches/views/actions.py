"""The views for the console's taps. Each answers with the console as it then is."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from uuid import UUID, uuid5

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from matches.console.event_writer import AnswerInput
from matches.forms import taps
from matches.forms.rulings import ReasonForm
from matches.inducement_plans import planned_by
from matches.models import Match
from matches.services import correcting, events, settling, starting
from matches.services.inducement_plans import require_planner
from matches.services.permissions import TooLate, require_part_in
from matches.views.console import is_open_to, match_of, page_for, render_console
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.digests import digest
from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.views import cleaned
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.leagues.services import members
from pbbl.rules.match.events import Abandoned, Body, Deed, Play, PlayedOn
from pbbl.rules.match.plays.note import Note
from pbbl.rules.match.referee import referee


def console_action(action: Callable[[LeagueRequest, Match], None]) -> Callable[..., HttpResponse]:
    @league_view(Access.MEMBER, POST)
    @wraps(action)
    def view(request: LeagueRequest, fixture_id: int, match_id: int) -> HttpResponse:
        match = match_of(request, fixture_id, match_id)
        require_part_in(request.member, match.fixture)
        refusal = None
        try:
            action(request, match)
        except Forbidden:
            raise
        except Refused as error:
            refusal = error
        fixture = match.fixture
        match = Match.objects.get(pk=match_id)
        match.fixture = fixture
        if is_open_to(request, match):
            if isinstance(refusal, events.MayBeTheSame):
                return render_console(request, match, status=409, question=refusal)
            if refusal:
                return render_console(request, match, status=422, refusal=str(refusal))
            if request.htmx:
                return render_console(request, match)
        elif refusal:
            messages.error(request, str(refusal))
        return redirect(page_for(request, match))

    return view


@contextmanager
def _if_too_late(request: LeagueRequest, match: Match, wish: Callable[[], str]) -> Iterator[None]:
    """Turns a tap that finds the match settled into a request for a correction."""
    try:
        yield
    except TooLate:
        if not (text := wish()):
            return  # It was counted already, or has no lasting effect.
        correcting.request_correction(**actor(request), match=match, text=text)
        told = "The match is settled, so the commissioner has been asked for a correction."
        messages.info(request, f"{told} {text}")


def _told(match: Match, body: Body | None) -> str:
    return body.in_words(referee(match.snapshot, match.log())) if body else ""


def _logged(match: Match, event: str) -> str:
    return _told(match, next((each.body for each in match.log() if each.id == event), None))


def log_play(request: LeagueRequest, match: Match, play: Play, uuid: UUID | None = None) -> None:
    who = actor(request)
    placing = cleaned(taps.PlacingForm(request.POST))
    uuid = uuid or uuid5(who["key"], digest(play))

    def wish() -> str:
        added = f"Add: {_told(match, play)}"
        if instead := _logged(match, placing["replaces"]):
            added += f" In place of: {instead}"
        is_new = not match.events.filter(uuid=uuid).exists()
        return added if is_new and isinstance(play, Deed | Note | PlayedOn) else ""

    with _if_too_late(request, match, wish):
        events.log_plays(**who, match=match, plays={uuid: play}, **placing)


@console_action
def play(request: LeagueRequest, match: Match) -> None:
    if "same" not in request.POST:  # As the other coach's, so there is nothing to add.
        form = taps.PlayForm(request.POST)
        cleaned(form)
        log_play(request, match, form.play())


@console_action
def whistle(request: LeagueRequest, match: Match) -> None:
    form = taps.WhistleForm(request.POST)
    cleaned(form)
    log_play(request, match, form.play())


@console_action
def abandon(request: LeagueRequest, match: Match) -> None:
    log_play(request, match, Abandoned(**cleaned(taps.AbandonForm(request.POST))))


@console_action
def answer(request: LeagueRequest, match: Match) -> None:
    form = taps.AnswerForm(request.POST)
    data = cleaned(form)
    given = form.answer_input()

    def wish() -> str:
        wrong = _logged(match, data["replaces"])
        right = given.total or given.amount or given.choice
        return wrong and f"Change the answer to “{wrong}”: {right or 'roll it again'}."

    with _if_too_late(request, match, wish):
        events.answer_prompt(
            **actor(request),
            match=match,
            prompt=data["prompt"],
            said=given,
            replaces=data["replaces"],
        )


@console_action
def hire_as_planned(request: LeagueRequest, match: Match) -> None:
    sent = cleaned(taps.PlannedForm(request.POST))
    team = match.fixture.team(sent["side"])
    require_planner(request.member, team)
    basket = planned_by(team, match.fixture)
    if basket is None:
        raise Refused(f"{team} have no plan. Choose their inducements.")
    events.answer_prompt(
        **actor(request), match=match, prompt=sent["prompt"], said=AnswerInput(basket=basket)
    )


@console_action
def roll_the_rest(request: LeagueRequest, match: Match) -> None:
    events.roll_the_rest(**actor(request), match=match)


@console_action
def undo(request: LeagueRequest, match: Match) -> None:
    event = request.POST.get("event", "")
    with _if_too_late(request, match, lambda: (told := _logged(match, event)) and f"Undo: {told}"):
        events.undo_event(**actor(request), match=match, event=event)


@console_action
def take_back(request: LeagueRequest, match: Match) -> None:
    with _if_too_late(request, match, lambda: f"Undo: {request.POST.get('label', '')[:200]}."):
        events.take_back_tap(**actor(request), match=match)


@console_action
def choose_dice(request: LeagueRequest, match: Match) -> None:
    are_real = request.POST.get("dice") == "real"
    members.choose_dice(**actor(request), are_real=are_real)
    actor(request)["by"].rolls_real_dice = are_real


@console_action
def confirm(request: LeagueRequest, match: Match) -> None:
    with suppress(TooLate):
        settling.confirm_match(
            **actor(request), match=match, **cleaned(taps.ConfirmForm(request.POST))
        )


@console_action
def dispute(request: LeagueRequest, match: Match) -> None:
    reason = cleaned(ReasonForm(request.POST))["reason"]
    with _if_too_late(request, match, lambda: reason):
        settling.dispute_match(
            **actor(request), match=match, reason=reason, is_a_reply="reply" in request.POST
        )


@league_view(Access.MEMBER, POST)
def call_off(request: LeagueRequest, fixture_id: int, match_id: int) -> HttpResponse:
    match = match_of(request, fixture_id, match_id)
    is_a_ruling = "ruling" in request.POST and actor(request)["by"].is_commissioner
    would_lose_a_log = match.status == Match.Status.LIVE and match.sequence > 0
    # A tap that waited on a phone has no page on which to be asked.
    if is_a_ruling and would_lose_a_log and not request.htmx and not is_confirmed(request):
        loss = "Nothing that is logged in it will count, and it must be played from the start."
        return ask_first(request, f"Call off {match}?", [loss], button="Call it off")
    return _call_off(request, request.league.slug, fixture_id, match_id)


@console_action
def _call_off(request: LeagueRequest, match: Match) -> None:
    starting.call_off_match(**actor(request), match=match, as_commissioner="ruling" in request.POST)
