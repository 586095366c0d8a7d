"""Whether a purchase is worth it: what it changes, and its cost against what it earns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from pbbl.rules.money import K, gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import shop
from pbbl.rules.stadiums.advice import SEASONS_AHEAD, average_bill
from pbbl.rules.stadiums.effects import Aged, Removed, fold
from pbbl.rules.stadiums.ground import Ground, ground_status
from pbbl.rules.stadiums.planning import Plan
from pbbl.rules.stadiums.shop import Offer
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.upkeep import liabilities
from pbbl.rules.stadiums.worth.figure import Change, Figure, Topic
from pbbl.rules.stadiums.worth.measures import figures_of
from pbbl.rules.stadiums.worth.outlook import Circumstances, Outlook
from pbbl.rules.values import Value
from pbbl.rules.words import listed, ordinal

SEASONS_TO_PAY_BACK = 10
_NICE = "weather:nice"


class Balance(Value):
    """What a purchase has cost and earned by the end of a season, counted from its own."""

    season: int
    upkeep: int  # In that season alone.
    cost: int
    earned: int


class Appraiser:
    """Compares one team's ground, as it is, with what it could become."""

    def __init__(self, ground: Ground, circumstances: Circumstances) -> None:
        self.ground = ground
        self.circumstances = circumstances
        self.figures = self._figures_at(ground)

    def of_offer(self, offer: Offer) -> "Appraisal | None":
        """Returns the worth of that purchase, with what it must stand on if the team lacks that.

        There is none for what is not on sale, or for a stand that would have no edge.
        """
        rules = self.circumstances.rules
        is_a_new_stand = offer.upgrade.group == "stand" and not offer.converts
        has_no_edge = is_a_new_stand and shop.no_free_edge(ground_status(self.ground, rules))
        if has_no_edge or not offer.is_for_sale:
            return None
        offers = [offer]
        support = offer.upgrade.stands_on
        if support and all(piece.upgrade != support for piece in self.ground.pieces):
            first = shop.offer(rules.catalogue[support], self.ground, rules, treasury=0)
            then = shop.offer(offer.upgrade, fold(self.ground, first.effects), rules, treasury=0)
            offers = [first, then]
        return self.of_offers(offers)

    def of_offers(self, offers: Sequence[Offer]) -> "Appraisal":
        """Returns the worth of those purchases, each made on the ground that the last leaves."""
        after = fold(self.ground, (effect for offer in offers for effect in offer.effects))
        return Appraisal(
            rules=self.circumstances.rules,
            before=self.ground,
            after=after,
            price=sum(offer.price for offer in offers),
            bought=tuple(offer.upgrade for offer in offers),
            figures_before=self.figures,
            figures_after=self._figures_at(after),
        )

    def idle_steps(self, plan: Plan) -> list[Offer]:
        """Returns the steps that would gain nothing once the rest of the plan is built."""
        at_the_end = self._figures_at(plan.after)
        idle = []
        for step in plan.steps:
            is_a_support = any(each.upgrade.stands_on == step.upgrade.key for each in plan.steps)
            if is_a_support or step.upgrade.kind == "construction":
                continue
            without = Removed(step.piece.number).apply(plan.after)
            alone = Appraisal(
                rules=self.circumstances.rules,
                before=without,
                after=plan.after,
                price=step.price,
                bought=(step.upgrade,),
                figures_before=self._figures_at(without),
                figures_after=at_the_end,
            )
            if alone.is_of_no_use:
                idle.append(step)
        return idle

    def _figures_at(self, ground: Ground) -> dict[str, Figure]:
        status = ground_status(ground, self.circumstances.rules)
        return figures_of(Outlook(self.circumstances, status))


@dataclass(frozen=True, kw_only=True)
class Appraisal:
    """The worth of one purchase, or of several together."""

    rules: Rules
    before: Ground
    after: Ground
    price: int
    bought: tuple[Upgrade, ...]
    figures_before: dict[str, Figure]
    figures_after: dict[str, Figure]

    @cached_property
    def changes(self) -> list[Change]:
        """Each figure that would read differently, the most telling first and losses last."""
        found = changes_between(self.figures_before, self.figures_after)
        return sorted(found, key=_most_telling_first)

    @cached_property
    def income(self) -> float:
        """The gold that it adds in a season, less repairs. Upkeep is not in it."""
        after = sum(each.income for each in self.figures_after.values())
        return after - sum(each.income for each in self.figures_before.values())

    @cached_property
    def windfall(self) -> float:
        """The gold that it brings once, when it is bought."""
        return sum(each.figure.windfall for each in self.changes if each.after)

    @property
    def earns_gold(self) -> bool:
        """Whether it adds to the team's gold, before its upkeep."""
        return _to_the_thousand(max(self.income, self.windfall)) > 0

    @property
    def left_to_the_coaches(self) -> list[Upgrade]:
        """What is bought that does something which no figure shows."""
        return [upgrade for upgrade in self.bought if not upgrade.is_all_counted]

    @property
    def is_of_no_use(self) -> bool:
        """Whether all that it does is in the figures, and none of that is any gain."""
        does_some_good = any(each.verdict in ("good", "either") for each in self.changes)
        return not (does_some_good or self.left_to_the_coaches)

    @property
    def why_it_is_of_no_use(self) -> str:
        """A plain sentence or two if it is of no use, or else ""."""
        if not self.is_of_no_use:
            return ""
        text = "Of no use to you now: it would gain you nothing."
        if any(each.figure.key == "gate" for each in self.changes):
            text = "Of no use to you now: more fans would get in, but not enough to earn anything."
        if any(upgrade.kind == "construction" for upgrade in self.bought):
            text += " It only counts as construction."
        return text

    @cached_property
    def balances(self) -> list[Balance]:
        """Its running cost and earnings at each season's end, if every bill is paid."""
        before = self.before.but(debts=())
        after = self.after.but(debts=())
        cost = self.price + max(0, -self.windfall)
        found = []
        for season in range(1, SEASONS_TO_PAY_BACK + 1):
            upkeep = _bills(after, self.rules) - _bills(before, self.rules)
            cost += upkeep + max(0, -self.income)
            earned = max(0, self.windfall) + max(0, self.income) * season
            found.append(Balance(season, *map(_to_the_thousand, (upkeep, cost, earned))))
            before = Aged().apply(before)
            after = Aged().apply(after)
        return found

    @property
    def balances_worth_showing(self) -> list[Balance]:
        """Those of the first few seasons, and of any up to the one in which it pays back."""
        return self.balances[: max(SEASONS_AHEAD, self.pays_back_in or 0)]

    @property
    def pays_back_in(self) -> int | None:
        """The season, counting its first, by whose end it has earned all that it has cost."""
        if not self.earns_gold:
            return None
        return next((each.season for each in self.balances if each.earned >= each.cost), None)

    @property
    def payback(self) -> str:
        """When it pays for itself, if ever, in a sentence or two."""
        income = _to_the_thousand(self.income)
        season = self.pays_back_in
        if any(each.figure.hides_gold for each in self.changes):
            return "Some of its gold depends on how matches go, so the site cannot tell if it pays."
        if self.left_to_the_coaches and not self.earns_gold:
            return "It earns no gold that the site can count."
        if not self.earns_gold:
            return "It earns no gold, so it never pays for itself."
        sums = [f"{gold(_to_the_thousand(self.windfall))} once"] if self.windfall > 0 else []
        if income > 0:
            sums.append(f"{gold(income)} a season")
        text = f"It brings in about {listed(sums)}, "
        if season is None:
            return f"{text}and does not pay for itself in {SEASONS_TO_PAY_BACK} seasons."
        text += f"and pays for itself in its {ordinal(season)} season."
        losing = (each for each in self.balances[season:] if each.upkeep > income)
        if income > 0 and (turn := next(losing, None)):
            text += f" From its {ordinal(turn.season)}, its upkeep is more than that."
        return text


def changes_between(before: dict[str, Figure], after: dict[str, Figure]) -> list[Change]:
    """Returns each figure that reads differently at the two grounds."""
    found = []
    for key in dict.fromkeys([*after, *before]):
        figure = after.get(key) or before[key]
        was, would_be = (
            each[key].value if key in each else figure.otherwise for each in (before, after)
        )
        if figure.written(was) != figure.written(would_be):
            found.append(Change(figure, was, would_be))
    return found


def _most_telling_first(change: Change) -> tuple[bool, int, bool, float]:
    figure = change.figure
    # A weather that is kept out says more than the Nice that takes its place.
    rise = change.after - change.before if figure.topic == "weather" else 0
    topic = get_args(Topic).index(figure.topic)
    return change.verdict == "bad", topic, figure.key == _NICE, round(rise, 9)


def _bills(ground: Ground, rules: Rules) -> float:
    return sum(float(average_bill(bill, rules)) for bill in liabilities(ground, 0, 0, rules))


def _to_the_thousand(amount: float) -> int:
    return round(amount / K) * K
