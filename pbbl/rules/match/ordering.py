"""Where a new play goes in a log: plays stand in the order in which they were tapped."""

from collections.abc import Sequence

from pbbl.rules.match.events import Deed, Ending, Event, Play, in_order_of_play
from pbbl.rules.match.state import MatchState


def moment_of_a_tap(log: Sequence[Event], *, claimed: int, now: int, seen: int) -> int:
    """Returns when a tap was made, given the time that its phone claims.

    However wrong that clock is, the tap came after the `seen` events that its page showed, and
    before it arrived.
    """
    earliest = max((event.at for event in log[:seen]), default=0)
    return max(earliest, min(claimed, now))


def first_play_after(log: Sequence[Event], moment: int) -> str:
    """Returns the id of the first standing play that was tapped later, or "" if none was."""
    if all(event.at <= moment for event in log):
        return ""
    standing, _ = in_order_of_play(log)
    return next(
        (each.id for each in standing if isinstance(each.body, Play) and each.at > moment), ""
    )


def was_before_the_end(log: Sequence[Event], moment: int) -> bool:
    """Whether a tap at that moment came before the final whistle that stands, if one does."""
    standing, _ = in_order_of_play(log)
    return all(each.at > moment for each in standing if isinstance(each.body, Ending))


def place_of_a_forgotten_play(state: MatchState, play: Play) -> str:
    """Returns the id of the event before which a play belongs, if it is tapped after the whistle.

    That is the first that took one of its players off. It is "" if none did.
    """
    if not (state.ending and isinstance(play, Deed)) or state.is_on_paper:
        return ""
    return next((event for player, event in state.taken_off.items() if player in play.players), "")
