"""The throw-in template, which walls and slopes use too."""

from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value

HINT = "1–2 is diagonally left, 3–4 straight, and 5–6 diagonally right."

_WORDS = {-1: "diagonally to the left", 0: "straight", 1: "diagonally to the right"}


class Arrow(Value):
    """A ball's move, as seen by someone who stands behind it and looks the way that it goes."""

    squares: int
    sideways: int  # For each square forward: -1 to the left, 0, or 1 to the right.
    behind: str
    ahead: str

    @property
    def across(self) -> int:
        """How many squares to the right the ball ends, or below zero to the left."""
        return self.sideways * self.squares


def sideways(d6: int) -> int:
    """Returns -1 if that die sends the ball to the left, 0 for straight, and 1 for the right."""
    return (d6 - 1) // 2 - 1


def direction_in_words(d6: int) -> str:
    """Returns the direction for that die, such as "diagonally to the left"."""
    return _WORDS[sideways(d6)]


def thrown(start: Square, *, facing: Square, d6: int, squares: int) -> Square:
    """Returns where the ball ends. `facing` is one step in the direction of "straight"."""
    forward_x, forward_y = facing
    step_x = forward_x - forward_y * sideways(d6)
    step_y = forward_y + forward_x * sideways(d6)
    return start[0] + step_x * squares, start[1] + step_y * squares
