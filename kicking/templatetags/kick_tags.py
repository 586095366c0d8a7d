"""Template filters that name a goal square and point a scatter's arrow."""

from math import atan2, degrees

from django import template

from pbbl.rules.kicking.pitch import GOAL, SCATTER, Square

register = template.Library()

_GOAL_SQUARES = dict(zip(GOAL, ("the centre", "the left post", "the right post"), strict=True))


@register.filter
def goal_square(square: Square) -> str:
    return _GOAL_SQUARES[square]


@register.filter
def scatter_arrow(die: int, angle: int) -> str:
    """Returns the arrow for that scatter die, on a pitch that is turned by the angle."""
    x, y = SCATTER[die]
    return "→↘↓↙←↖↑↗"[round((degrees(atan2(y, x)) + angle) / 45) % 8] + "\ufe0e"
