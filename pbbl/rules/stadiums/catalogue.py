"""The built-in upgrades, found in the package `upgrades`."""

from functools import cache

from pbbl.rules.discovery import subclasses_in
from pbbl.rules.stadiums.upgrade import Upgrade

# The order of the written rules. Any other upgrade comes after these.
_WRITTEN_ORDER = (
    "capacity-expansion",
    "not-so-grandstand",
    "terracing",
    "grandstand",
    "stadium",
    "sloping-field",
    "stream",
    "trees",
    "stumps",
    "training-room",
    "icon-of-the-chaos-gods",
    "underworld-contacts",
    "sprinklers",
    "undersoil-heating",
    "sand-surface",
    "astrogranite",
    "floodlights",
    "stewarding",
    "player-searches",
    "walled-sidelines",
    "air-conditioning",
    "central-heating",
    "dugout-facilities",
    "high-walls",
    "glass-roof",
    "opaque-roof",
    "graveyard",
    "snotlings",
)
_PLACES = {key: place for place, key in enumerate(_WRITTEN_ORDER)}


@cache
def built_in_upgrades() -> dict[str, Upgrade]:
    """Returns one of each by its key, at its written price, in the order of the shop."""
    classes = subclasses_in("pbbl.rules.stadiums.upgrades", Upgrade)
    upgrades = sorted((each() for each in classes if each.key), key=place_of)
    by_key: dict[str, Upgrade] = {}
    for upgrade in upgrades:
        if upgrade.key in by_key:
            raise ValueError(f"{upgrade} and {by_key[upgrade.key]} share the key {upgrade.key}.")
        by_key[upgrade.key] = upgrade
    return by_key


def place_of(upgrade: Upgrade) -> int:
    """Returns a number by which to sort upgrades as the shop does."""
    return _PLACES.get(upgrade.key, len(_PLACES))
