"""Why something cannot be logged."""

from pbbl.rules.match.events import UNKNOWN, Abandoned, Deed, Ending, InPlay, OnPaper, Play
from pbbl.rules.match.state import MatchState
from pbbl.rules.words import day_in_words


def objection_to(state: MatchState, play: Play) -> str:
    """Returns why this cannot be logged at this point of the match, or "" if it can."""
    if isinstance(play, Ending | OnPaper) and state.ending:
        return "The match has ended already. Undo its final whistle first."
    if isinstance(play, Abandoned):
        is_level = play.result == "stands" and state.home.score == state.away.score
        if is_level and state.snapshot.is_playoff:
            return "A play-off match needs a winner. Award it, or have it replayed."
        return ""
    if isinstance(play, InPlay | Ending) and state.phase == "before" and state.due:
        return f"The match cannot kick off yet. First: {state.due[0].title}."
    if isinstance(play, InPlay):
        return impossible(state, play) or play.objection_on_entry(state)
    return ""


def objection_to_day(day: str, *, today: str) -> str:
    """Returns why a match cannot have been played that day. Both are written as 2027-03-31."""
    if day > today:
        return f"{day_in_words(day)} is in the future. Give the day on which the match was played."
    return ""


def impossible(state: MatchState, play: InPlay) -> str:
    """Returns why the play cannot have happened in this match, or "" if it can have."""
    if isinstance(play, Deed):
        for side, player in play.players:
            may_be_unknown = player == UNKNOWN and play.may_name_nobody
            if player not in state.side(side).players and not may_be_unknown:
                return f"That player is not in this match for {state.side(side).name}."
    return play.fault(state)
