"""Template tags and filters for the console."""

from itertools import groupby

from django import template

from matches.console import controls
from pbbl.rules.kicking.boot_attack import can_boot
from pbbl.rules.kicking.pitch import LAST_OF_OWN_HALF
from pbbl.rules.match.prompts import Prompt

register = template.Library()


register.filter(can_boot)
register.simple_tag(controls.tiles, name="player_tiles")
register.simple_tag(controls.ways_to_answer)


@register.filter
def of(mapping: dict[object, object], key: object) -> object:
    return mapping[key]


@register.filter
def beside(first: object, second: object) -> tuple[object, object]:
    """Both values, as the key of a part."""
    return first, second


@register.filter
def squares_by_half(prompt: Prompt) -> list[list[tuple[str, bool]]]:
    """The legal squares as seen from the home end, each with whether it is still free."""
    squares = (key.partition(",") for key in prompt.choices)
    free = {(int(x), int(y)) for x, _, y in squares if y}
    rows = sorted({x for x, _ in free}, reverse=True)
    columns = sorted({y for _, y in free})
    halves = groupby(rows, key=lambda x: x > LAST_OF_OWN_HALF)
    return [[(f"{x},{y}", (x, y) in free) for x in half for y in columns] for _, half in halves]
