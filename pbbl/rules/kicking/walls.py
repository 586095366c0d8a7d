"""A kicked ball that leaves the pitch at Walled Sidelines."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.flight import Flight, Outcome, goes_full_length
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value

WallStops = Literal["any_kick", "punts", ""]  # Which kicks can hit the wall. With no wall, none.

HITS_THE_WALL_ON = 3


class Exit(Value):
    """The last square that a ball crossed, and one step from that edge into the pitch."""

    square: Square
    facing: Square


class Rebound(Value):
    """A ball at the wall, so far. `path` has each square where it left, and where it is now."""

    path: tuple[Square, ...]
    square: Square | None  # None until it has come down on the pitch.

    def outcome(self, kick: Kick) -> Outcome:
        """Returns what the kick has come to."""
        if kick.kind != "kickoff":
            return "lands" if self.square else "out"
        is_in_their_half = self.square and self.square[0] > pitch.LAST_OF_OWN_HALF
        return "lands" if is_in_their_half else "touchback"


def meets_the_wall(kick: Kick, flight: Flight, walls: WallStops) -> bool:
    """Whether the ball has left the pitch low enough for the wall to be rolled."""
    if not walls or pitch.is_on_the_pitch(flight.ended):
        return False
    if walls == "punts":
        return kick.kind == "punt"
    is_full = goes_full_length(kick, flight.quality)
    return not (kick.kind == "field_goal" and is_full and flight.ended[0] >= pitch.LENGTH)


def exit_of(path: Sequence[Square]) -> Exit:
    """Returns where a ball last left the pitch, on straight lines between these squares."""
    squares = [path[0], *(each for leg in pairwise(path) for each in _squares_along(*leg))]
    last = max(n for n, square in enumerate(squares) if pitch.is_on_the_pitch(square))
    x, y = squares[last + 1]
    if not 1 <= y <= pitch.WIDTH:
        return Exit(squares[last], (0, 1) if y < 1 else (0, -1))
    return Exit(squares[last], (1, 0) if x < 1 else (-1, 0))


def _squares_along(start: Square, end: Square) -> list[Square]:
    steps = pitch.squares_between(start, end)
    along = end[0] - start[0]
    across = end[1] - start[1]
    return [
        (start[0] + round(along * step / steps), start[1] + round(across * step / steps))
        for step in range(1, steps + 1)
    ]
