"""What a league's rules will cost its coaches in upkeep, for a founder who is choosing them."""

from pbbl.rules.money import K
from pbbl.rules.settings import MOST_GOLD, Rules
from pbbl.rules.stadiums.advice import SEASONS_AHEAD, Cost, expected_cost
from pbbl.rules.stadiums.effects import Aged, fold
from pbbl.rules.stadiums.ground import Ground, ground_status
from pbbl.rules.stadiums.shop import offer
from pbbl.rules.stadiums.upkeep import liabilities
from pbbl.rules.values import Value
from pbbl.rules.words import listed

REROLLS = 3
REROLL_COST = 60 * K

_GROUNDS = {
    "Modest": ("terracing", "floodlights", "sprinklers"),
    "Grand": (
        *("terracing", "grandstand", "stadium"),
        *("high-walls", "glass-roof", "dugout-facilities", "stewarding"),
    ),
}


class TypicalGround(Value):
    """A ground that is built in its first season, and its bills at each close after that."""

    name: str
    pieces: str
    cost: int
    bills: tuple[Cost, ...]


def typical_grounds(rules: Rules) -> list[TypicalGround]:
    """Returns a modest ground and a grand one, with their bills if each is paid."""
    found = []
    for name, keys in _GROUNDS.items():
        ground = Ground()
        cost = 0
        for key in keys:
            bought = offer(rules.catalogue[key], ground, rules, treasury=MOST_GOLD)
            ground = fold(ground, bought.effects)
            cost += bought.price
        status = ground_status(ground, rules)
        bills = []
        for _ in range(SEASONS_AHEAD):
            bills.append(expected_cost(liabilities(ground, 0, 0, rules), rules))
            ground = Aged().apply(ground)
        pieces = listed([each.name for each in status.pieces])
        found.append(TypicalGround(name, pieces, cost, tuple(bills)))
    return found


def typical_reroll_upkeep(rules: Rules) -> int:
    """Returns what a typical team's re-rolls cost it at a close, on average."""
    return expected_cost(liabilities(Ground(), REROLLS, REROLL_COST, rules), rules).amount
