"""The kick board's state, which lives wholly in its address."""

import re
from typing import Any

from django import forms

from pbbl.rules.dice import Roll
from pbbl.rules.kicking import kick, pitch
from pbbl.rules.stadiums.weather import NAMES
from pbbl.rules.teams.player import HIGHEST_STAT

FACINGS = ("up", "right", "down", "left")
ACTIONS = ("roll", "reroll", "back", "again", "move", "best")


def _number(label: str, least: int, most: int) -> forms.IntegerField:
    limits = dict.fromkeys(
        ["min_value", "max_value", "invalid"], f"a number from {least} to {most}."
    )
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, required=False, error_messages=limits
    )


def _one_of(label: str, choices: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, required=False)


def _any_of(names: tuple[str, ...]) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(choices=[(name, name) for name in names], required=False)


class BoardForm(forms.Form):
    kind = _one_of("The kick", kick.KINDS.items())
    x = _number("Kicker, along", 1, pitch.LENGTH)
    y = _number("Kicker, across", 1, pitch.WIDTH)
    tx = _number("Target, along", 1, pitch.LENGTH)
    ty = _number("Target, across", 1, pitch.WIDTH)
    player = forms.CharField(max_length=80, required=False)
    strength = _number("ST", 1, HIGHEST_STAT)
    skills = _any_of(kick.SKILLS_THAT_MATTER)
    using = _any_of(kick.DECLARATIONS)
    offered = _any_of(kick.DECLARATIONS)  # Those that the coach has had the chance to switch off.
    zones = _number("Tackle zones", 0, kick.MOST_TACKLE_ZONES)
    presence = _number("Disturbing Presence", 0, kick.MOST_DISTURBING)
    weather = _one_of("Weather", NAMES.items())
    team_reroll = forms.BooleanField(required=False)
    walls = forms.BooleanField(required=False)
    facing = _one_of("Facing", [(each, each) for each in FACINGS])
    show = _one_of("The map", [("scoring", ""), ("landing", "")])
    # An "r" marks a die rolled here, and a closing "next" or "rest" asks for more.
    dice = forms.RegexField(r"^(r?\d{1,2}-){0,40}(next|rest)?\Z", label="The dice", required=False)
    die = _number("The die", 0, 12)  # One more, just tapped.
    do = _one_of("The button", [(each, each) for each in ACTIONS])
    attempt = forms.UUIDField(required=False)
    rolled_for = forms.CharField(max_length=20, required=False)  # The kick that the dice are of.
    tap = forms.RegexField(r"^\d{1,2},\d{1,2}\Z", required=False)

    def rolls(self) -> list[Roll]:
        written = re.findall(r"(r?)(\d+)", self.cleaned_data.get("dice", ""))
        return [Roll(int(total), by_server=bool(here)) for here, total in written]


def write_rolls(rolls: list[Roll]) -> str:
    return "".join(f"r{roll.total}-" if roll.by_server else f"{roll.total}-" for roll in rolls)


class BootForm(forms.Form):
    strength = _number("The target's ST", 1, HIGHEST_STAT)
    agility = _number("The target's AG", 1, HIGHEST_STAT)
    die = _number("The die", 1, 6)
