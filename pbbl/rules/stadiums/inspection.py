"""Whether a whole ground, entered by hand, is one that could have been built."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import EDGES, Grant, Ground, ground_status
from pbbl.rules.stadiums.shop import counted_upgrades, reduction_problem


def faults_of(
    ground: Ground, rules: Rules, *, standing_grants: Sequence[Grant] = ()
) -> Iterator[str]:
    """Yields each reason why this ground could not have been built.

    A grant in `standing_grants` is not checked again: the list price may have fallen below it.
    """
    status = ground_status(ground, rules)
    for upgrade, times in Counter(each.upgrade for each in status.pieces).items():
        if times > 1 and not upgrade.is_repeatable:
            yield f"{upgrade} is listed {times} times."
        count = sum(each.piece.count for each in status.pieces if each.upgrade == upgrade)
        if upgrade.is_counted and count > upgrade.most_in_a_ground:
            yield f"A ground holds {upgrade.most_in_a_ground} {upgrade}s at most."
    absorbers = [upgrade for upgrade in rules.catalogue.values() if upgrade.absorbs]
    if len(status.in_group("stand")) > len(EDGES):
        yield f"A ground has {len(EDGES)} stands at most."
    for upgrade in absorbers:
        if status.owned(upgrade.key) and status.in_group(upgrade.absorbs):
            yield f"A {upgrade} absorbs its stands: give their seats as its absorbed seats."
    for group in ("roof", "surface"):
        if len(status.in_group(group)) > 1:
            yield f"A ground has one {group}."
    for upgrade in dict.fromkeys(each.upgrade for each in status.pieces):
        if upgrade.stands_on and not status.owned(upgrade.stands_on):
            yield f"A {upgrade.group or upgrade} needs {rules.catalogue[upgrade.stands_on]}."
    for each in status.pieces:
        upgrade = each.upgrade
        if each.piece.count > 1 and not upgrade.is_counted:
            yield f"Only {counted_upgrades()} have a count. Give each {upgrade} its own row."
        if each.piece.absorbed_seats and not upgrade.absorbs:
            names = " or ".join(each.name for each in absorbers)
            yield f"Only a {names} has absorbed seats, not the {upgrade}."
        if any(debt.kind == "collapse" for debt in each.debts) and not upgrade.can_collapse:
            yield f"The {upgrade} cannot collapse."
        if each.debts and upgrade.kind == "contingent":
            yield f"{upgrade} has no upkeep."
    for grant in ground.grants:
        upgrade = rules.catalogue[grant.upgrade]
        if grant not in standing_grants and (problem := reduction_problem(upgrade, grant.price)):
            yield f"{upgrade}: {problem}"
