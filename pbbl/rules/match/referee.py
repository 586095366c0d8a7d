"""Reading a snapshot and a log into the state of the match. No log makes it raise."""

from collections.abc import Sequence
from itertools import takewhile

from pbbl.rules.house.interpreter import in_force_at_the_start
from pbbl.rules.match import drives
from pbbl.rules.match.events import (
    Answer,
    Deed,
    Ending,
    Event,
    InPlay,
    OnPaper,
    Play,
    PlayedOn,
    Skipped,
    in_order_of_play,
    originals,
)
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.line_ups import line_up
from pbbl.rules.match.objections import impossible
from pbbl.rules.match.plays.clock import Turn
from pbbl.rules.match.postgame import after_the_whistle
from pbbl.rules.match.pregame import before_kick_off
from pbbl.rules.match.prompts import Prompt, PromptQueue
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import Line, Problem
from pbbl.rules.sides import SIDES


def referee(snapshot: Snapshot, log: Sequence[Event], *, until: str | None = None) -> MatchState:
    """Returns the state of the match. `until` stops just before the event with that id."""
    standing, struck = in_order_of_play(log)
    state = MatchState(
        snapshot=snapshot,
        venue=snapshot.venue,
        prompts=PromptQueue(standing, originals(log)),
        home=line_up(snapshot, "home"),
        away=line_up(snapshot, "away"),
        is_on_paper=any(isinstance(event.body, OnPaper) for event in standing),
    )
    for side in SIDES:
        state.side(side).from_rules.is_unharmed = not snapshot.terms.lasting_harm
    _record_the_day(state, standing)
    for rule in list(in_force_at_the_start(state)):
        state.put_in_force(rule)
    before_kick_off(state)
    # No play can come before what happened ahead of the match, so no event is given for it.
    state.taken_off = {(side, player): "" for side in SIDES for player in state.side(side).out}
    _kick_off_if_ready(state, standing)

    for event in standing:
        if event.id == until:
            return state
        if isinstance(event.body, InPlay):
            _record_in_play(state, event, event.body)
        elif isinstance(event.body, Play):
            event.body.record(state, event)
    # Whatever is logged after the whistle was forgotten, not played after it.
    if endings := [event for event in standing if isinstance(event.body, Ending)]:
        after_the_whistle(state, endings[0])

    state.follow_ups += _offers_still_fresh(state, log)
    state.struck = [_aside(state, each) for each in struck if not isinstance(each.body, Turn)]
    _find_void_answers(state, standing)
    return state


def _record_the_day(state: MatchState, standing: Sequence[Event]) -> None:
    for event in reversed(standing):
        if isinstance(event.body, PlayedOn):
            state.played_on = event.body.day
            state.tell(event, "played_on", event.body.in_words(state))
            return


def _kick_off_if_ready(state: MatchState, standing: Sequence[Event]) -> None:
    """Starts the first drive if no step waits, or if anything of the match itself is logged."""
    bodies = [event.body for event in standing]
    state.skipped = {step for body in bodies if isinstance(body, Skipped) for step in body.steps}
    if not any(isinstance(body, InPlay | Ending | OnPaper) for body in bodies):
        waiting = (prompt for prompt in state.prompts.open if not state.is_skipped(prompt))
        state.step = next((prompt.step for prompt in waiting), "")
    if not state.step:
        state.phase = "playing"
        drives.open_the_match(state)


def _record_in_play(state: MatchState, event: Event, play: InPlay) -> None:
    state.is_paused = False
    if reason := impossible(state, play):
        state.problems.append(Problem(event.id, f"{play.in_words(state)} {reason}"))
        state.tell(event, "conflict", play.in_words(state))
        return
    if isinstance(play, Deed):
        _check_who_is_on_the_pitch(state, event, play)
    drive = state.drive
    already_open = len(state.prompts.open)
    play.record(state, event)
    _note_who_went_off(state, event)
    if state.drive != drive:
        return
    state.drive_has_begun |= play.begins_the_drive
    raised = (each for each in state.prompts.open[already_open:] if each.is_optional)
    # A turn or a note is no reason to drop the question that a player's deed has raised.
    kept = [] if isinstance(play, Deed) else [p for p in state.follow_ups if not p.is_fleeting]
    state.follow_ups = kept + [each for each in raised if not each.follows]


def _note_who_went_off(state: MatchState, event: Event) -> None:
    if len(state.home.out) + len(state.away.out) > len(state.taken_off):
        for side in SIDES:
            for player in state.side(side).out:
                state.taken_off.setdefault((side, player), event.id)


def _offers_still_fresh(state: MatchState, log: Sequence[Event]) -> list[Prompt]:
    """Returns the open offers that follow an answer, if play has not gone on since."""
    since = takewhile(lambda event: not isinstance(event.body, InPlay | Ending), reversed(log))
    answers = {event.id for event in since}
    return [prompt for prompt in state.prompts.open if prompt.follows in answers]


def _check_who_is_on_the_pitch(state: MatchState, event: Event, deed: Deed) -> None:
    for side, player in deed.players:
        state.side(side).knocked_out.pop(player, None)  # He must have come round.
    state.side(deed.side).unappealed.discard(deed.player)  # His coach must have won the appeal.
    # Only the subject is checked: two players can take each other out in one block.
    why = state.side(deed.side).out.get(deed.player)
    if why and not state.is_on_paper:
        text = f"{deed.in_words(state)} But he was already {why}."
        state.problems.append(Problem(event.id, text))


def _find_void_answers(state: MatchState, standing: Sequence[Event]) -> None:
    for event in standing:
        answer = event.body
        if not isinstance(answer, Answer) or event.id in state.prompts.answered:
            continue
        state.void.append(_aside(state, event))
        if answer.basket not in (None, Basket()):
            text = f"{answer.title}: what was hired no longer fits the budget or the line-up."
            state.problems.append(Problem(event.id, text, is_a_play=False))


def _aside(state: MatchState, event: Event) -> Line:
    dice = str(event.body.roll or "") if isinstance(event.body, Answer) else ""
    return Line(event.id, "aside", event.body.in_words(state), dice=dice, author=event.author)
