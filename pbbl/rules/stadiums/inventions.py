"""A league's own upgrades: stored as data, and played by one class."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pbbl.rules.hooks import MOMENTS, Moment, Reminder
from pbbl.rules.house import odds, sentences
from pbbl.rules.house.rule import HouseRule, When
from pbbl.rules.stadiums.upgrade import Kind, Upgrade
from pbbl.rules.values import Value

if TYPE_CHECKING:
    from pbbl.rules.settings import Rules
    from pbbl.rules.stadiums.venue import Venue
    from pbbl.rules.stadiums.worth.figure import Figure
    from pbbl.rules.stadiums.worth.outlook import Outlook

MOST_INVENTIONS = 100
MOST_SEATS = 200_000
DRAWINGS = {
    "pavilion": "A pavilion",
    "stall": "A stall",
    "tent": "A tent",
    "hut": "A hut",
    "statue": "A statue",
    "tower": "A tower",
}
# Where a rule is listed on a ground's card.
MOMENT_OF: dict[When, Moment] = {
    "before": "before",
    "half": "half",
    "drive": "drive",
    "score": "touchdown",
    "after": "after",
}


class Invention(Value):
    """A league's own upgrade as it is stored: proposed by a coach, priced by a commissioner."""

    key: str
    name: str
    kind: Kind
    price: int
    effect: str
    seats: int = 0
    moment: Moment = "play"  # When its words are said, if it has no rules.
    rules: tuple[HouseRule, ...] = ()
    drawing: str = "pavilion"

    def __str__(self) -> str:
        return self.name

    @property
    def when(self) -> str:
        """The moment at which it applies, in words."""
        return MOMENTS[self.moment]


class InventedUpgrade(Upgrade):
    """An invention in the shop and on the ground. `HouseRules` plays its rules.

    One that is only words has them said at its moment, and the coaches apply them.
    """

    is_invented = True

    def __init__(self, invention: Invention, league_rules: Rules) -> None:
        self.invention = invention
        self.league_rules = league_rules
        self.key = invention.key
        self.name = invention.name
        self.kind = invention.kind
        self.price = invention.price
        self.seats = invention.seats
        self.drawing = invention.drawing
        if invention.effect and not invention.rules:
            self.reminder = {invention.moment: invention.effect}
        self.is_all_counted = not self.reminder

    @cached_property
    def effect(self) -> str:  # type: ignore[override]
        """Its own words, and then its rules."""
        return sentences.described(self.invention.effect, self.invention.rules, self.league_rules)

    def _identity(self) -> object:
        return self.invention

    def details(self, rules: Rules) -> list[str]:
        when = f"It applies: {self.invention.when.lower()}." if self.reminder else ""
        return [f"It is this league's own. {when or self.expectation}".strip()]

    @property
    def expectation(self) -> str:
        """What it pays in a home match on average, as a sentence, or "" if that cannot be told."""
        return odds.expected_at_home(self.invention.rules)

    def figures(self, outlook: Outlook) -> Iterator[Figure]:
        # Imported here, because the settings that it needs hold inventions.
        from pbbl.rules.stadiums.worth import own_rules

        for number, rule in enumerate(self.invention.rules):
            if not rule.is_paused:
                yield from own_rules.figures(f"{self.key}:{number}", rule, outlook)

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        yield from super().reminders(venue)
        for rule in self.invention.rules:
            if rule.when in MOMENT_OF and not rule.is_paused:
                text = sentences.sentence(rule, venue.rules)
                yield Reminder(MOMENT_OF[rule.when], self.name, text)

    def announcement(self, moment: Moment) -> str:
        return self.reminder.get(moment, "")
