"""A coach's plan for his ground: what he wants, and the order in which it can be bought."""

from collections.abc import Iterator, Sequence

from pbbl.rules.settings import MOST_GOLD, Rules
from pbbl.rules.stadiums import shop
from pbbl.rules.stadiums.advice import SEASONS_AHEAD, Cost, expected_cost
from pbbl.rules.stadiums.effects import Aged, fold
from pbbl.rules.stadiums.ground import EDGES, Ground
from pbbl.rules.stadiums.shop import Offer
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.upkeep import liabilities
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import Value

MOST_WISHES = 40


class Wish(Value):
    """That the ground should have so many of an upgrade in all.

    It counts what is built, so a purchase ticks it off and an undoing brings it back.
    """

    upgrade: str
    wanted: int = 1

    def missing_from(self, ground: Ground) -> int:
        """Returns how many are still to be bought."""
        return max(0, self.wanted - ground.count_of(self.upgrade))


class Line(Value):
    """One step of a plan."""

    step: Offer
    running_total: int
    wanted_without_it: int
    can_pass: str  # The key of the step before it, if it can go ahead of that.


class Plan(Value):
    """The purchases that meet a coach's wishes, in order, and the ground that they leave."""

    steps: tuple[Offer, ...]
    stuck: tuple[Offer, ...]  # What cannot be built even then, each with its obstacle.
    before: Ground
    after: Ground

    @property
    def total(self) -> int:
        """The price of all the steps."""
        return sum(step.price for step in self.steps)

    @property
    def lines(self) -> list[Line]:
        """Each step, with what a list of them needs."""
        found = []
        for number, step in enumerate(self.steps):
            key = step.upgrade.key
            all_of_them = sum(each.quantity for each in self.steps if each.upgrade.key == key)
            earlier = self.steps[number - 1].upgrade if number else None
            is_fixed = earlier is None or earlier.key in (key, step.upgrade.stands_on)
            found.append(
                Line(
                    step=step,
                    running_total=sum(each.price for each in self.steps[: number + 1]),
                    wanted_without_it=self.before.count_of(key) + all_of_them - step.quantity,
                    can_pass="" if is_fixed or earlier is None else earlier.key,
                )
            )
        return found

    def shortfall(self, gold: int) -> int:
        """Returns how much more than that the whole plan needs."""
        return max(0, self.total - gold)

    def affordable_step(self, gold: int) -> Offer | None:
        """Returns the first step, if that much pays for it."""
        return next((step for step in self.steps[:1] if step.price <= gold), None)

    def bills(self, roster: Roster, rules: Rules) -> list[tuple[Cost, Cost]]:
        """Returns the team's bills at each of the next few closes, without the plan and with it."""
        without, with_it = (_bills(each, roster, rules) for each in (self.before, self.after))
        return list(zip(without, with_it, strict=True))


def _bills(ground: Ground, roster: Roster, rules: Rules) -> Iterator[Cost]:
    ground = ground.but(debts=())
    for _ in range(SEASONS_AHEAD):
        yield expected_cost(
            liabilities(ground, roster.rerolls, roster.race.reroll_cost, rules), rules
        )
        ground = Aged().apply(ground)


def most_of(upgrade: Upgrade) -> int:
    """Returns how many of the upgrade a ground can hold."""
    return len(EDGES) if upgrade.group == "stand" else upgrade.most_in_a_ground


def plan_for(wishes: Sequence[Wish], ground: Ground, rules: Rules) -> Plan:
    """Returns the plan. It keeps the coach's order, but for what must wait for something else."""
    catalogue = rules.catalogue
    to_buy = {each.upgrade: each.missing_from(ground) for each in wishes}
    steps: list[Offer] = []
    after = ground
    while True:
        offers = [
            shop.offer(
                catalogue[key],
                after,
                rules,
                treasury=MOST_GOLD,
                quantity=missing if catalogue[key].is_counted else 1,
            )
            for key, missing in to_buy.items()
            if missing and key in catalogue
        ]
        possible = [each for each in offers if not each.obstacle]
        groups = {each.upgrade.group for each in possible}
        # What absorbs a group comes after the last of that group.
        ready = (e for e in possible if not (e.upgrade.absorbs and e.upgrade.absorbs in groups))
        step = next(ready, None)
        if step is None:
            return Plan(tuple(steps), stuck=tuple(offers), before=ground, after=after)
        steps.append(step)
        to_buy[step.upgrade.key] -= step.quantity
        after = fold(after, step.effects)


def additions(wishes: Sequence[Wish], ground: Ground, rules: Rules) -> list[tuple[Upgrade, int]]:
    """Returns each upgrade that could join the plan, with how many are built or planned."""
    wanted = {each.upgrade: each.wanted for each in wishes}
    found = []
    for upgrade in rules.catalogue.values():
        so_far = max(ground.count_of(upgrade.key), wanted.get(upgrade.key, 0))
        if so_far < most_of(upgrade) and not shop.not_for_sale(upgrade, ground, rules):
            found.append((upgrade, so_far))
    return found


def with_wish(wishes: Sequence[Wish], wish: Wish, ground: Ground, rules: Rules) -> list[Wish]:
    """Returns the wishes with that one, and with what it must stand on.

    It replaces one for the same upgrade, and one for another roof or surface. A wish for no more
    than is built already removes its own.
    """
    catalogue = rules.catalogue
    upgrade = catalogue[wish.upgrade]
    if not wish.missing_from(ground):
        return [each for each in wishes if each.upgrade != wish.upgrade]
    by_key = {each.upgrade: each for each in wishes if each.upgrade in catalogue}
    if upgrade.group in shop.ONE_AT_A_TIME:
        rivals = {key for key in by_key if catalogue[key].group == upgrade.group} - {upgrade.key}
        by_key = {key: each for key, each in by_key.items() if key not in rivals}
    if upgrade.stands_on and not ground.count_of(upgrade.stands_on):
        by_key.setdefault(upgrade.stands_on, Wish(upgrade.stands_on))
    return list((by_key | {wish.upgrade: wish}).values())


def moved_up(wishes: Sequence[Wish], upgrade: str, *, ahead_of: str) -> list[Wish]:
    """Returns the wishes with one just ahead of another, or as they were if either has gone."""
    moving = [each for each in wishes if each.upgrade == upgrade]
    others = [each for each in wishes if each.upgrade != upgrade]
    places = (n for n, each in enumerate(others) if each.upgrade == ahead_of)
    place = next(places, None)
    return list(wishes) if place is None else [*others[:place], *moving, *others[place:]]


def after_a_change(
    wishes: Sequence[Wish], before: Ground, after: Ground, rules: Rules
) -> list[Wish]:
    """Returns the wishes that a purchase or a scrapping leaves.

    What was scrapped, converted or absorbed is not missed. A new roof ends a wish for another.
    """
    catalogue = rules.catalogue
    new = {catalogue[each.upgrade] for each in after.pieces if not before.count_of(each.upgrade)}
    settled = {each.group for each in new if each.group in shop.ONE_AT_A_TIME}
    kept = []
    for wish in wishes:
        lost = max(0, before.count_of(wish.upgrade) - after.count_of(wish.upgrade))
        upgrade = catalogue.get(wish.upgrade)
        is_outbid = upgrade is not None and upgrade.group in settled and upgrade not in new
        if wish.wanted > lost and not is_outbid:
            kept.append(wish.but(wanted=wish.wanted - lost))
    return kept
