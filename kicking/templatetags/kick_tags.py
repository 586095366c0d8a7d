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
    """Which way that scatter goes on a pitch turned by the angle."""
    x, y = SCATTER[die]
    return "→↘↓↙←↖↑↗"[round((degrees(atan2(y, x)) + angle) / 45) % 8] + "\ufe0e"
