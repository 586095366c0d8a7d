"""A kick in a match: worked out on the board, or a bare miss."""

from functools import lru_cache

from pbbl.rules.kicking.flight import WrongDice
from pbbl.rules.kicking.kick import KINDS, obstacle
from pbbl.rules.kicking.sequence import progress
from pbbl.rules.match.events import Feat, Kicked
from pbbl.rules.match.scoring import record_feat
from pbbl.rules.match.state import Attempt, Line, MatchState
from pbbl.rules.words import counted


def fault_in(kicked: Kicked) -> str:
    if kicked.kick is None:
        return ""
    try:
        return obstacle(kicked.kick) or (
            "" if _outcome(kicked) else "The kick has dice still to roll."
        )
    except WrongDice as error:
        return str(error)


def describe_kick(state: MatchState, kicked: Kicked) -> str:
    side, kick = state.side(kicked.side), kicked.kick
    player = side.players.get(kicked.player, "Someone")
    if kick and kick.kind != "field_goal":
        return f"{KINDS[kick.kind]} by {player} for {side.name}."
    verb = "kicks" if not fault_in(kicked) and _outcome(kicked) == "goal" else "misses"
    length = f" from {counted(kick.squares, 'square')}" if kick else ""
    return f"{player} {verb} a field goal{length} for {side.name}."


def record_kick(state: MatchState, event: str, kicked: Kicked) -> None:
    outcome, text = _outcome(kicked), describe_kick(state, kicked)
    if outcome == "goal":
        record_feat(state, event, Feat("field_goal", kicked.side, kicked.player), kicked.kick, text)
        return
    state.attempts.append(Attempt(kicked.side, kicked.player, outcome, kicked.kick))
    state.timeline.append(Line(event, "kick", text, kicked.side))


@lru_cache(maxsize=1024)  # The referee reads every kick again at each event.
def _outcome(kicked: Kicked) -> str:
    if kicked.kick is None:
        return "missed"
    flight = progress(kicked.kick, kicked.dice).flight
    return flight.outcome if flight else ""
