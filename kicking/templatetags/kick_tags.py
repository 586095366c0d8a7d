from django import template

from pbbl.rules.kicking.pitch import GOAL, Square

register = template.Library()

_GOAL_SQUARES = dict(zip(GOAL, ("the centre", "the left post", "the right post"), strict=True))


@register.filter
def goal_square(square: Square) -> str:
    return _GOAL_SQUARES[square]
