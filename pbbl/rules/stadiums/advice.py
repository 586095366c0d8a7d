"""What a coach should know before he buys: the bills to come, and what the piece is good for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from pbbl.rules.dice import Dice, ways_to_roll
from pbbl.rules.money import K, gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upgrades
from pbbl.rules.stadiums.effects import Aged, fold
from pbbl.rules.stadiums.gate import Gate, fan_dice, fans, seat_income
from pbbl.rules.stadiums.ground import Ground, GroundStatus, ground_status
from pbbl.rules.stadiums.shop import Offer
from pbbl.rules.stadiums.upkeep import Liability, liabilities
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import Value
from pbbl.rules.words import listed

SEASONS_AHEAD = 5

_PUSHED_OFF = (upgrades.TERRACING, upgrades.GRANDSTAND, upgrades.STADIUM)
# An upgrade, those that it leaves with less to do, and why.
_OVERRIDES = (
    (upgrades.WALLED_SIDELINES, _PUSHED_OFF, "no player is pushed into the crowd"),
    (
        "glass-roof",
        ("floodlights", "central-heating", "undersoil-heating"),
        "no fog or snow gets in",
    ),
    (
        "opaque-roof",
        ("floodlights", "central-heating", "undersoil-heating", "air-conditioning"),
        "no weather gets in",
    ),
    ("astrogranite", ("sprinklers",), "the pitch is always as dry"),
)


_ONE_DECK = "only one of the two can be used in a match"
_DOES_NOT_STACK = {
    upgrades.NOT_SO_GRANDSTAND: (upgrades.NOT_SO_GRANDSTAND, "Pitch Invasion gets +1 only once"),
    upgrades.TERRACING: (upgrades.TERRACING, "arguing the call gets +1 only once"),
    upgrades.GRANDSTAND: (upgrades.GRANDSTAND, "there is one roll for a re-roll each half"),
    "icon-of-the-chaos-gods": ("underworld-contacts", _ONE_DECK),
    "underworld-contacts": ("icon-of-the-chaos-gods", _ONE_DECK),
}


class Cost(Value):
    amount: int
    is_rolled: bool  # Then the amount is what to expect.

    def __str__(self) -> str:
        return ("about " if self.is_rolled else "") + gold(self.amount)


class SeasonAhead(Value):
    piece: Cost
    before: Cost  # All of the team's bills, without the purchase.
    after: Cost


def upkeep_ahead(offer: Offer, ground: Ground, roster: Roster, rules: Rules) -> list[SeasonAhead]:
    """From the next season's end, supposing that every bill is paid."""
    before, after = (each.but(debts=()) for each in (ground, fold(ground, offer.effects)))
    seasons = []
    for _ in range(SEASONS_AHEAD):
        bills = liabilities(after, roster.rerolls, roster.race.reroll_cost, rules)
        own = [
            each for each in bills if each.piece and each.piece.piece.number == offer.piece.number
        ]
        without = liabilities(before, roster.rerolls, roster.race.reroll_cost, rules)
        seasons.append(SeasonAhead(*(_cost(each, rules) for each in (own, without, bills))))
        before, after = (Aged().apply(each) for each in (before, after))
    return seasons


def _cost(bills: Sequence[Liability], rules: Rules) -> Cost:
    total = Fraction()
    for bill in bills:
        ways = ways_to_roll(bill.dice) if bill.dice else {0: 1}
        summed = sum(bill.charge(rules, roll).amount * count for roll, count in ways.items())
        total += Fraction(summed, sum(ways.values()))
    return Cost(round(total / K) * K, any(bill.dice for bill in bills))


def crowds(fan_factor: int, visitors: Sequence[int], rules: Rules) -> dict[int, Fraction]:
    """The chance of each size of crowd, against visitors with those Fan Factors."""
    chances: dict[int, Fraction] = {}
    for theirs, teams in Counter(visitors or [fan_factor]).items():
        dice = Dice(fan_dice(fan_factor, rules).sides + fan_dice(theirs, rules).sides)
        ways = ways_to_roll(dice)
        in_all = sum(ways.values()) * max(1, len(visitors))
        for total, count in ways.items():
            size = fans(total, fan_factor + theirs, rules)
            chances[size] = chances.get(size, Fraction()) + Fraction(count * teams, in_all)
    return chances


def warnings(
    offer: Offer, ground: Ground, rules: Rules, *, fan_factor: int, visitors: Sequence[int]
) -> list[str]:
    before, after = ground_status(ground, rules), ground_status(fold(ground, offer.effects), rules)
    found = [*_losses(offer), *_doubling_up(offer, before), *_cancellations(offer, after)]
    if after.seats > before.seats:
        found += _about_seats(before.seats, after.seats, crowds(fan_factor, visitors, rules), rules)
    return found


def _losses(offer: Offer) -> Iterator[str]:
    names = listed([each.name for each in offer.displaces])
    if offer.converts:
        yield f"Your {offer.converts.name} loses its own effects, and keeps its age."
    elif names and offer.upgrade.key == upgrades.STADIUM:
        yield f"It absorbs your {names}: the seats stay, and the effects end."
    elif names:
        yield f"It scraps your {names}, with no refund."


def _doubling_up(offer: Offer, before: GroundStatus) -> Iterator[str]:
    twin, reason = _DOES_NOT_STACK.get(offer.upgrade.key, ("", ""))
    if owned := before.owned(twin):
        yield f"You have the {owned.name} already: {reason}."


def _cancellations(offer: Offer, after: GroundStatus) -> Iterator[str]:
    for key, cancelled, reason in _OVERRIDES:
        winner = after.owned(key)
        losers = [piece for each in cancelled if (piece := after.owned(each))]
        if winner and offer.upgrade.key != key:
            losers = [each for each in losers if each.upgrade == offer.upgrade]
        if winner and losers:
            what = "the pushed-off effect of " * (key == upgrades.WALLED_SIDELINES)
            names = listed([each.name for each in losers])
            yield f"With the {winner.name} {reason}, which cancels {what}the {names}."


def _about_seats(now: int, then: int, chances: dict[int, Fraction], rules: Rules) -> Iterator[str]:
    used = sum(chance for size, chance in chances.items() if size > now)
    filled = sum(chance for size, chance in chances.items() if size >= then)
    if used < Fraction(1, 100):
        yield f"These seats will stay empty: your crowds do not yet fill today's {now:,}."
    elif filled < Fraction(1, 2):
        yield (
            "These seats will often be empty. With this league's fans, your crowd would pass "
            f"today's {now:,} {_how_often(used)}, and fill all {then:,} {_how_often(filled)}."
        )
    if not rules.seat_income:
        yield "Seats earn no gold in this league."
        return
    extra = sum(
        chance * (seat_income(Gate(size, 0, then), rules) - seat_income(Gate(size, 0, now), rules))
        for size, chance in chances.items()
    )
    earned = round(extra / K) * K
    amount = f"about {gold(earned)}" if earned else "next to nothing"
    yield f"In a home match, expect these seats to earn {amount}."


def _how_often(chance: Fraction | int) -> str:
    return (
        f"in {float(chance):.0%} of home matches" if chance >= Fraction(1, 100) else "almost never"
    )
