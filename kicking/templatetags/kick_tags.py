"""Template filters for the kick board and its dice."""

from math import atan2, degrees

from django import template

from kicking.board import Board
from kicking.dice_panel import DicePanel
from pbbl.rules.kicking.pitch import GOAL, SCATTER, Square

register = template.Library()

_GOAL_SQUARES = dict(zip(GOAL, ("the centre", "the left post", "the right post"), strict=True))


@register.filter
def dice_panel(board: Board) -> DicePanel:
    return DicePanel(board)


@register.filter
def ball_of(path: str) -> str:
    """Returns the last of a flight's points."""
    return path.rpartition(" ")[2]


@register.filter
def goal_square(square: Square) -> str:
    return _GOAL_SQUARES[square]


@register.filter
def scatter_arrow(die: int, angle: int) -> str:
    """Returns the arrow for that scatter die, on a pitch that is turned by the angle."""
    x, y = SCATTER[die]
    return "→↘↓↙←↖↑↗"[round((degrees(atan2(y, x)) + angle) / 45) % 8] + "\ufe0e"
