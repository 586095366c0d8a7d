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


class Upgrade(Value):
    key: str
    name: str
    kind: Kind
    price: int
    effect: str
    seats: int = 0
    group: Literal["stand", "roof", "surface", ""] = ""
    needs_setting: str = ""

    def __str__(self) -> str:
        return self.name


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
