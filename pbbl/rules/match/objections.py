"""Why something cannot be logged."""

from pbbl.rules.kicking.boot_attack import can_boot
from pbbl.rules.match.events import (
    FEATS,
    UNKNOWN,
    Abandoned,
    Booted,
    Casualty,
    Deed,
    Ending,
    Feat,
    FeatKind,
    Kicked,
    NewHalf,
    OnPaper,
    Play,
    Pushed,
    Turn,
    names_an_opponent,
)
from pbbl.rules.match.kicks import fault_in
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import HALVES, TURNS
from pbbl.rules.match.wording import day_in_words
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side, other
from pbbl.rules.stadiums.ground import EDGES
from pbbl.rules.teams.injuries import HARMS


def feats_in_play(rules: Rules) -> dict[FeatKind, str]:
    return {kind: name for kind, name in FEATS.items() if rules.kicking or kind != "field_goal"}


def objection_to(state: MatchState, play: Play) -> str:
    """Why this cannot be logged at this point of the match, or nothing."""
    if isinstance(play, Ending | OnPaper) and state.ending:
        return "The match has ended already. Undo its final whistle first."
    if isinstance(play, Abandoned):
        is_level = play.result == "stands" and state.home.score == state.away.score
        if is_level and state.snapshot.is_playoff:
            return "A play-off match needs a winner. Award it, or have it replayed."
        return ""
    if not isinstance(play, Deed | NewHalf | Turn | Ending):
        return ""
    if state.phase == "before" and state.due:
        return f"The match cannot kick off yet. First: {state.due[0].title}."
    return "" if isinstance(play, Ending) else impossible(state, play)


def objection_to_day(day: str, *, today: str) -> str:
    """Both are written as 2027-03-31."""
    if day > today:
        return f"{day_in_words(day)} is in the future. Give the day on which the match was played."
    return ""


def impossible(state: MatchState, play: Deed | NewHalf | Turn) -> str:
    if isinstance(play, Turn):
        return "" if play.number in TURNS else f"A half has {len(TURNS)} turns."
    if isinstance(play, NewHalf):
        if play.half in HALVES and play.half <= state.half:
            return f"{HALVES[play.half]} has begun already."
        is_next = play.half == state.next_half
        return "" if is_next else "Overtime is for a play-off that is level after two halves."
    for side, player in named_in(play):
        may_be_unknown = player == UNKNOWN and isinstance(play, Feat | Casualty)
        if player not in state.side(side).players and not may_be_unknown:
            return f"That player is not in this match for {state.side(side).name}."
    if isinstance(play, Casualty):
        return _fault_in_casualty(play)
    if isinstance(play, Pushed) and play.edge not in EDGES:
        return "Pick the edge that he went over."
    is_a_goal = isinstance(play, Feat) and play.kind == "field_goal"
    if (is_a_goal or isinstance(play, Kicked | Booted)) and not state.snapshot.rules.kicking:
        return "This match is played without the kicking rules."
    if isinstance(play, Booted):
        attacker = state.side(other(play.side)).players[play.by]
        return "" if can_boot(attacker) else f"{attacker} does not have Boot Attack."
    return fault_in(play) if isinstance(play, Kicked) else ""


def _fault_in_casualty(casualty: Casualty) -> str:
    if casualty.cause == "block" and casualty.by is None:
        return "Say who threw the block: he earns the points."
    if not HARMS.keys() >= {*(casualty.harms or ())}:
        return "That is not a result of the casualty table."
    if casualty.player == UNKNOWN and casualty.harms not in ((), ("badly_hurt",)):
        return "Say who was hurt: anything worse than Badly Hurt goes on his record."
    return ""


def named_in(deed: Deed) -> list[tuple[Side, str]]:
    by = deed.by if isinstance(deed, Booted | Casualty) else None
    if by is None or (isinstance(deed, Casualty) and not names_an_opponent(deed.cause)):
        return [(deed.side, deed.player)]
    return [(deed.side, deed.player), (other(deed.side), by)]
