"""Template tags and filters for the console."""

from itertools import groupby

from django import template

from matches.console import controls
from pbbl.rules import book
from pbbl.rules.kicking.boot_attack import can_boot
from pbbl.rules.kicking.pitch import SQUARES
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.stadiums.upgrades.obstacles import may_hold_an_obstacle

register = template.Library()


register.filter(can_boot)
register.filter("paragraph_for", book.paragraph_for)
register.simple_tag(controls.tiles, name="player_tiles")
register.simple_tag(controls.ways_to_answer)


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
