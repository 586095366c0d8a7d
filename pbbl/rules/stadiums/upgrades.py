"""The catalogue of upgrades."""

from typing import Literal

from pbbl.rules.values import Value, data_file

Kind = Literal["construction", "homefield", "stadium", "contingent"]
KINDS: dict[Kind, str] = {
    "construction": "Constructions",
    "homefield": "Homefield upgrades",
    "stadium": "Stadium upgrades",
    "contingent": "Contingent upgrades",
}


Moment = Literal["before", "weather", "half", "drive", "play", "crowd", "touchdown", "after"]
MOMENTS: dict[Moment, str] = {
    "before": "Before the match",
    "weather": "When the weather is rolled",
    "half": "At the start of each half",
    "drive": "At each kick-off",
    "play": "During play",
    "crowd": "Off the pitch",
    "touchdown": "After a touchdown",
    "after": "After the match",
}


class Upgrade(Value):
    key: str
    name: str
    kind: Kind
    price: int
    effect: str
    seats: int = 0
    group: Literal["stand", "roof", "surface", ""] = ""
    needs_setting: str = ""
    moment: Moment | None = None  # Only a league's own upgrades name one.

    def __str__(self) -> str:
        return self.name

    @property
    def when(self) -> str:
        return MOMENTS[self.moment] if self.moment else ""

    @property
    def is_repeatable(self) -> bool:
        return self.group == "stand" or self.key == EXPANSION

    @property
    def can_collapse(self) -> bool:
        return self.group == "stand" or self.key == STADIUM


UPGRADES = {
    upgrade.key: upgrade
    for upgrade in data_file("upgrades.toml", dict[str, list[Upgrade]])["upgrade"]
}

EXPANSION = "capacity-expansion"
NOT_SO_GRANDSTAND = "not-so-grandstand"
TERRACING = "terracing"
GRANDSTAND = "grandstand"
STADIUM = "stadium"
TRAINING_ROOM = "training-room"
WALLED_SIDELINES = "walled-sidelines"
HIGH_WALLS = "high-walls"
GRAVEYARD = "graveyard"
SNOTLINGS = "snotlings"
