from itertools import groupby

from django import template

from pbbl.rules import book
from pbbl.rules.kicking.pitch import SQUARES
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import SideState
from pbbl.rules.stadiums.venue import may_hold_an_obstacle
from pbbl.rules.teams.player import Player

register = template.Library()


register.filter("paragraph_for", book.paragraph_for)


@register.filter
def is_off(player: Player, team: SideState) -> bool:
    return team.is_off(player.id)


@register.filter
def of(mapping: dict[object, object], key: object) -> object:
    return mapping[key]


@register.filter
def squares_by_half(prompt: Prompt) -> list[list[tuple[str, bool]]]:
    """The legal squares as seen from the home end, each with whether it is still free."""
    legal = sorted((each for each in SQUARES if may_hold_an_obstacle(*each)), key=lambda s: -s[0])
    middle = (legal[0][0] + legal[-1][0]) / 2
    halves = groupby(legal, key=lambda square: square[0] > middle)
    return [[(f"{x},{y}", f"{x},{y}" in prompt.choices) for x, y in half] for _, half in halves]
