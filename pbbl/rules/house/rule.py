"""A league's own rule as it is stored: when, who, if, roll, then."""

import re
from typing import Literal
from zlib import crc32

import msgspec

from pbbl.rules.dice import Dice
from pbbl.rules.values import Value
from pbbl.rules.words import key_from

When = Literal["before", "half", "drive", "score", "after", "purchase", "end", "close"]
Who = Literal[
    "owner",
    "opponent",
    "home",
    "away",
    "both",
    "winner",
    "loser",
    "scorer",
    "everyone",
    "places",
    "most",
]
EffectKind = Literal[
    "gold",
    "building_fund",
    "petty",
    "inducement",
    "rerolls",
    "cards",
    "fame",
    "fans",
    "fan_factor",
    "points",
    "spp",
    "mvps",
    "heal",
    "unharmed",
    "misses",
    "modify",
    "trophy",
    "say",
]
ROLL = "roll"  # As `Effect.times`: once for each pip.


class Effect(Value, omit_defaults=True):
    """One thing that a rule does."""

    kind: EffectKind
    amount: int = 1
    subject: str = ""  # An inducement's key, a roll to modify, a trophy's name, or what is said.
    on: tuple[int, int] | None = None  # The lowest and highest totals for which it happens.
    times: str = ""  # `ROLL`, or a figure.
    per: int = 1  # It divides `times`, rounding down.

    def happens_on(self, total: int) -> bool:
        """Whether that total of the rule's dice brings it about."""
        return self.on is None or self.on[0] <= total <= self.on[1]


class Conditions(Value, omit_defaults=True):
    """What must all hold for a team. In a list, any one will do. An empty one is no condition."""

    result: tuple[str, ...] = ()
    half: tuple[int, ...] = ()
    races: tuple[str, ...] = ()
    not_races: tuple[str, ...] = ()
    opponent_owns: tuple[str, ...] = ()
    opponent_lacks: tuple[str, ...] = ()
    weather: tuple[str, ...] = ()
    first_meeting: bool | None = None
    first_match: bool | None = None
    kinds: tuple[str, ...] = ()
    at_least: tuple[tuple[str, int], ...] = ()  # Pairs of a figure and its least.

    @property
    def named(self) -> list[str]:
        """The names of the conditions that are set."""
        return [name for name in self.__struct_fields__ if getattr(self, name) not in ((), None)]


class HouseRule(Value, omit_defaults=True):
    """One of a league's own rules."""

    when: When
    who: Who
    then: tuple[Effect, ...]
    name: str = ""
    places: tuple[int, ...] = ()  # −1 is last.
    most: str = ""  # A figure.
    player: bool = False  # With `most`: the leading player, and not the leading team.
    conditions: Conditions = Conditions()
    roll: str = ""  # Such as "2D6".
    shared: bool = False  # One roll serves every team.
    is_paused: bool = False

    @property
    def dice(self) -> Dice | None:
        """Its dice, or None if it has none, or none that can be read."""
        written = re.fullmatch(r"([1-9]?)D([1-9][0-9]?)", self.roll)
        return Dice((int(written[2]),) * int(written[1] or 1)) if written else None

    @property
    def figures(self) -> set[str]:
        """The figures that it reads."""
        multipliers = (effect.times for effect in self.then)
        return {self.most, *multipliers, *dict(self.conditions.at_least)} - {"", ROLL}

    @property
    def fingerprint(self) -> str:
        """A short name for it among its holder's rules. Pausing it does not change that."""
        # A copy of the conditions, since only the very default would be left out of the JSON.
        plain = self.but(is_paused=False, conditions=self.conditions.but())
        return f"{crc32(msgspec.json.encode(plain)):08x}"


class Trophy(Value):
    """A named honour. Its rules are in force for whoever won it last."""

    name: str
    rules: tuple[HouseRule, ...] = ()

    @property
    def key(self) -> str:
        """Its name in an address."""
        return key_from(self.name)


class CompetitionRules(Value):
    """The rules of every competition with that key, in any season."""

    key: str  # It is "" for the one that each season starts with.
    name: str
    rules: tuple[HouseRule, ...] = ()
