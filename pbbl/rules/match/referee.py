"""From a snapshot and a log to the state of the match. It never raises."""

from collections.abc import Sequence

from pbbl.rules.match import drives, incidents
from pbbl.rules.match.casualties import record_casualty
from pbbl.rules.match.events import (
    Answer,
    Booted,
    Casualty,
    Deed,
    Ending,
    Event,
    Feat,
    Kicked,
    KnockedOut,
    NewHalf,
    Note,
    OnPaper,
    Paused,
    PlayedOn,
    Pushed,
    SentOff,
    Skipped,
    Turn,
    in_order_of_play,
    originals,
)
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.kicks import in_words, record_kick
from pbbl.rules.match.line_ups import line_up
from pbbl.rules.match.objections import impossible, named_in
from pbbl.rules.match.postgame import after_the_whistle
from pbbl.rules.match.pregame import before_kick_off
from pbbl.rules.match.prompts import PromptQueue
from pbbl.rules.match.scoring import record_feat
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import Line, Problem
from pbbl.rules.match.wording import describe
from pbbl.rules.sides import SIDES

_IN_PLAY = Deed | NewHalf | Turn


def referee(snapshot: Snapshot, log: Sequence[Event], *, until: str | None = None) -> MatchState:
    """`until` stops just before that event, to see how things stood there."""
    standing, struck = in_order_of_play(log)
    home, away = (line_up(snapshot, side) for side in SIDES)
    state = MatchState(snapshot, snapshot.venue, PromptQueue(standing, originals(log)), home, away)
    bodies = [event.body for event in standing]
    state.is_on_paper = OnPaper() in bodies
    _record_the_day(state, standing)
    before_kick_off(state)

    state.skipped = {step for body in bodies if isinstance(body, Skipped) for step in body.steps}
    waiting = (
        p.step for p in state.prompts.open if not (p.is_optional and p.step in state.skipped)
    )
    if not any(isinstance(body, _IN_PLAY | Ending | OnPaper) for body in bodies):
        state.step = next(waiting, "")
    if not state.step:
        state.phase = "playing"
        drives.open_the_match(state)

    for event in standing:
        if event.id == until:
            return state
        _record(state, event)
    # Whatever is logged after the whistle was forgotten, not played after it.
    if endings := [event for event in standing if isinstance(event.body, Ending)]:
        after_the_whistle(state, endings[0])

    state.struck = [_aside(state, each) for each in struck if not isinstance(each.body, Turn)]
    for event in (each for each in standing if each.id not in state.prompts.answered):
        if isinstance(answer := event.body, Answer):
            state.void.append(_aside(state, event))
            if answer.basket not in (None, Basket()):
                text = f"{answer.title}: what was hired no longer fits the budget or the line-up."
                state.problems.append(Problem(event.id, text, is_a_play=False))
    return state


def _record_the_day(state: MatchState, standing: Sequence[Event]) -> None:
    for event in reversed(standing):
        if isinstance(event.body, PlayedOn):
            state.played_on = event.body.day
            state.tell(event, "played_on", describe(state, event.body))
            return


def _record(state: MatchState, event: Event) -> None:
    play = event.body
    if isinstance(play, Note | Paused):
        state.tell(event, "note" if isinstance(play, Note) else "paused", describe(state, play))
        state.is_paused = play.is_paused if isinstance(play, Paused) else state.is_paused
    if not isinstance(play, _IN_PLAY):
        return
    state.is_paused = False
    if reason := impossible(state, play):
        state.problems.append(Problem(event.id, f"{describe(state, play)} {reason}"))
        state.tell(event, "conflict", describe(state, play))
        return
    if isinstance(play, Turn):
        state.turn = play.number
    elif isinstance(play, NewHalf):
        drives.start_half(state, event, play.half)
    else:
        _check_presence(state, event, play)
        _record_deed(state, event, play)


def _check_presence(state: MatchState, event: Event, deed: Deed) -> None:
    for side, player in named_in(deed):
        state.side(side).knocked_out.pop(player, None)  # He must have come round.
    # Only the subject is checked: two players can take each other out in one block.
    why = state.side(deed.side).out.get(deed.player)
    if why and not state.is_on_paper:
        state.problems.append(
            Problem(event.id, f"{in_words(state, deed)} But he was already {why}.")
        )


def _record_deed(state: MatchState, event: Event, deed: Deed) -> None:
    drive, asked = state.drive, len(state.prompts.open)
    match deed:
        case Feat():
            record_feat(state, event, deed)
        case Kicked():
            record_kick(state, event, deed)
        case Casualty():
            record_casualty(state, event, deed)
        case KnockedOut():
            incidents.record_knock_out(state, event, deed)
        case SentOff():
            incidents.record_sending_off(state, event, deed)
        case Pushed():
            incidents.record_push(state, event, deed)
        case Booted():
            incidents.record_boot(state, event, deed)
    if state.drive == drive:
        state.follow_ups = [prompt for prompt in state.prompts.open[asked:] if prompt.is_optional]


def _aside(state: MatchState, event: Event) -> Line:
    dice = str(event.body.roll or "") if isinstance(event.body, Answer) else ""
    return Line(event.id, "aside", in_words(state, event.body), dice=dice, author=event.author)
