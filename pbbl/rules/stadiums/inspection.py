"""Whether a whole ground, entered by hand, is one that could have been built."""

from collections import Counter
from collections.abc import Iterator, Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upgrades
from pbbl.rules.stadiums.ground import EDGES, Grant, Ground, ground_status
from pbbl.rules.stadiums.shop import reduction_problem


def faults_of(
    ground: Ground, rules: Rules, *, standing_grants: Sequence[Grant] = ()
) -> Iterator[str]:
    """A standing grant is not checked again: the list price may have fallen below it."""
    status = ground_status(ground, rules)
    for upgrade, times in Counter(each.upgrade for each in status.pieces).items():
        if times > 1 and upgrade.group != "stand":
            yield f"{upgrade} is listed {times} times."
    stands = status.in_group("stand")
    if len(stands) > len(EDGES):
        yield f"A ground has {len(EDGES)} stands at most."
    if stands and status.owned(upgrades.STADIUM):
        yield "A Stadium absorbs its stands: give their seats as its absorbed seats."
    for group in ("roof", "surface"):
        if len(status.in_group(group)) > 1:
            yield f"A ground has one {group}."
    if status.in_group("roof") and not status.owned(upgrades.HIGH_WALLS):
        yield "A roof needs High Walls."
    for each in status.pieces:
        upgrade = each.upgrade
        if each.piece.count > 1 and upgrade.key != upgrades.EXPANSION:
            yield f"Only Capacity Expansions have a count. Give each {upgrade} its own row."
        if each.piece.absorbed_seats and upgrade.key != upgrades.STADIUM:
            yield f"Only a Stadium has absorbed seats, not the {upgrade}."
        if any(debt.kind == "collapse" for debt in each.debts) and not upgrade.can_collapse:
            yield f"The {upgrade} cannot collapse."
        if each.debts and upgrade.kind == "contingent":
            yield f"{upgrade} has no upkeep."
    for grant in ground.grants:
        upgrade = rules.catalogue[grant.upgrade]
        if grant not in standing_grants and (problem := reduction_problem(upgrade, grant.price)):
            yield f"{upgrade}: {problem}"
