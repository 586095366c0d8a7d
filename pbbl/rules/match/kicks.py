"""A kick in a match: worked out on the board, or a bare result."""

from functools import lru_cache

from pbbl.rules.kicking.flight import WrongDice
from pbbl.rules.kicking.kick import obstacle
from pbbl.rules.kicking.sequence import progress
from pbbl.rules.match.events import Body, Event, Feat, Kicked
from pbbl.rules.match.scoring import record_feat
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import Attempt
from pbbl.rules.match.wording import describe


def fault_in(kicked: Kicked) -> str:
    if kicked.kick is None:
        return ""
    try:
        return obstacle(kicked.kick) or (
            "" if _outcome(kicked) else "The kick has dice still to roll."
        )
    except WrongDice as error:
        return str(error)


def in_words(state: MatchState, body: Body) -> str:
    """Any event, with a kick's dice read."""
    went_over = isinstance(body, Kicked) and not fault_in(body) and _outcome(body) == "goal"
    return describe(state, body, went_over=went_over)


def record_kick(state: MatchState, event: Event, kicked: Kicked) -> None:
    outcome, text = _outcome(kicked), in_words(state, kicked)
    if outcome == "goal":
        record_feat(state, event, Feat("field_goal", kicked.side, kicked.player), kicked.kick, text)
        return
    state.attempts.append(Attempt(kicked.side, kicked.player, outcome, kicked.kick, kicked.kind))
    state.tell(event, "kick", text, kicked.side)


@lru_cache(maxsize=1024)  # The referee reads every kick again at each event.
def _outcome(kicked: Kicked) -> str:
    if kicked.kick is None:
        return "missed" if kicked.kind == "field_goal" else "unknown"
    flight = progress(kicked.kick, kicked.dice).flight
    return flight.outcome if flight else ""
