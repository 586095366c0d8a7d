"""What a coach should know before he buys: the bills to come, and what the piece is good for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache

from pbbl.rules.dice import Dice, ways_to_roll
from pbbl.rules.money import K, gold
from pbbl.rules.settings import Rules, Upkeep
from pbbl.rules.stadiums.effects import Aged, fold
from pbbl.rules.stadiums.gate import FANS_PER_SEAT_INCOME, Gate, fan_dice, fans, seat_income
from pbbl.rules.stadiums.ground import BASE_SEATS, Ground, GroundStatus, ground_status
from pbbl.rules.stadiums.shop import Offer
from pbbl.rules.stadiums.tables import Tables
from pbbl.rules.stadiums.upkeep import Liability, liabilities
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import Value
from pbbl.rules.words import listed

SEASONS_AHEAD = 5


class Cost(Value):
    """A sum of bills to come, exact or expected."""

    amount: int
    is_rolled: bool  # Then the amount is what to expect.

    def __str__(self) -> str:
        return f"about {gold(self.amount)}" if self.is_rolled else gold(self.amount)


class SeasonAhead(Value):
    """One future season's upkeep: of the piece, and of the team without it and with it."""

    piece: Cost
    before: Cost  # All of the team's bills, without the purchase.
    after: Cost


def upkeep_ahead(offer: Offer, ground: Ground, roster: Roster, rules: Rules) -> list[SeasonAhead]:
    """Returns the upkeep at each of the next few season ends, if every bill is paid."""
    before = ground.but(debts=())
    after = fold(ground, offer.effects).but(debts=())
    seasons = []
    for _ in range(SEASONS_AHEAD):
        bills = liabilities(after, roster.rerolls, roster.race.reroll_cost, rules)
        own = [
            each for each in bills if each.piece and each.piece.piece.number == offer.piece.number
        ]
        without = liabilities(before, roster.rerolls, roster.race.reroll_cost, rules)
        seasons.append(
            SeasonAhead(
                piece=expected_cost(own, rules),
                before=expected_cost(without, rules),
                after=expected_cost(bills, rules),
            )
        )
        before = Aged().apply(before)
        after = Aged().apply(after)
    return seasons


def expected_cost(bills: Sequence[Liability], rules: Rules) -> Cost:
    """Returns the sum of these bills, taking each roll at its average."""
    total = sum(average_bill(bill, rules) for bill in bills)
    return Cost(round(total / K) * K, any(bill.dice for bill in bills))


def average_bill(bill: Liability, rules: Rules) -> Fraction:
    """Returns what a bill comes to on average."""
    return _average_bill(bill, rules.upkeep, rules.tables)


@lru_cache(maxsize=2_048)
def _average_bill(bill: Liability, upkeep: Upkeep, tables: Tables) -> Fraction:
    ways = ways_to_roll(bill.dice) if bill.dice else {0: 1}
    summed = sum(bill.charge(upkeep, tables, roll).amount * count for roll, count in ways.items())
    return Fraction(summed, sum(ways.values()))


def crowds(fan_factor: int, visitors: Sequence[int], rules: Rules) -> dict[int, Fraction]:
    """Returns the chance of each size of crowd, against visitors with those Fan Factors."""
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
    """Returns what a purchase would scrap, duplicate or cancel, and whether its seats fill."""
    before = ground_status(ground, rules)
    after = ground_status(fold(ground, offer.effects), rules)
    found = [*_losses(offer), *_doubling_up(offer, before), *_cancellations(offer, after)]
    if after.seats > before.seats:
        found += _about_seats(before.seats, after.seats, crowds(fan_factor, visitors, rules), rules)
    return found


def _losses(offer: Offer) -> Iterator[str]:
    names = offer.displaced_in_words
    if offer.converts:
        yield f"Your {offer.converts.name} loses its own effects, and keeps its age."
    elif names and offer.upgrade.absorbs:
        yield f"It absorbs your {names}: the seats stay, and the effects end."
    elif names:
        yield f"It scraps your {names}, with no refund."


def _doubling_up(offer: Offer, before: GroundStatus) -> Iterator[str]:
    overlap = offer.upgrade.overlap
    if overlap and (owned := before.owned(overlap.upgrade)):
        yield f"You have the {owned.name} already: {overlap.reason}."


def _cancellations(offer: Offer, after: GroundStatus) -> Iterator[str]:
    for winner in after.pieces:
        cancellation = winner.upgrade.cancellation
        if cancellation is None:
            continue
        losers = [piece for key in cancellation.upgrades if (piece := after.owned(key))]
        if winner.upgrade != offer.upgrade:
            losers = [each for each in losers if each.upgrade == offer.upgrade]
        if losers:
            lost = f"the {listed([each.name for each in losers])}"
            if cancellation.part:
                lost = f"{cancellation.part} of {lost}"
            yield f"With the {winner.name} {cancellation.reason}, which cancels {lost}."


def _about_seats(now: int, then: int, chances: dict[int, Fraction], rules: Rules) -> Iterator[str]:
    used = sum(chance for size, chance in chances.items() if size > now)
    filled = sum(chance for size, chance in chances.items() if size >= then)
    if used < Fraction(1, 100):
        yield f"These seats will stay empty: your crowds do not yet fill today's {now:,}."
    elif used < Fraction(1, 2):
        text = (
            "These seats will often be empty. With this league's fans, your crowd would pass "
            f"today's {now:,} {_how_often(used)}"
        )
        is_as_often = _how_often(filled) == _how_often(used)
        yield f"{text}." if is_as_often else f"{text}, and fill all {then:,} {_how_often(filled)}."
    if not rules.seat_income:
        yield "Seats earn no gold in this league."
        return
    if seat_income(Gate(then, 0, then), rules) == seat_income(Gate(now, 0, now), rules):
        to_go = FANS_PER_SEAT_INCOME - (then - BASE_SEATS) % FANS_PER_SEAT_INCOME
        yield (
            f"Seats earn {gold(rules.seat_income)} for each full {FANS_PER_SEAT_INCOME:,} fans "
            f"beyond {BASE_SEATS:,}. The next step needs {to_go:,} more seats than this."
        )


def _how_often(chance: Fraction | int) -> str:
    if chance < Fraction(1, 100):
        return "almost never"
    return f"in {float(chance):.0%} of home matches"
