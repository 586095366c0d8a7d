"""What an upgrade costs this team, what stands in the way, and what buying it would do."""

from pbbl.rules.money import K, gold, shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upgrades
from pbbl.rules.stadiums.contingent import how_it_is_won
from pbbl.rules.stadiums.effects import Built, GrantEnded, GroundEffect, Removed
from pbbl.rules.stadiums.ground import (
    EDGES,
    Grant,
    Ground,
    Piece,
    Standing,
    Survey,
    survey,
    switched_off,
)
from pbbl.rules.stadiums.upgrades import Upgrade
from pbbl.rules.values import Value
from pbbl.rules.words import listed

CONSTRUCTION_FOR_A_STADIUM = 250 * K


class Offer(Value):
    upgrade: Upgrade
    price: int
    grant: Grant | None
    is_for_sale: bool
    obstacle: str
    warnings: tuple[str, ...]
    effects: tuple[GroundEffect, ...]


def offer(upgrade: Upgrade, ground: Ground, rules: Rules, *, treasury: int) -> Offer:
    surveyed = survey(ground, rules)
    grant = ground.grant_for(upgrade.key)
    price = grant.price if grant else upgrade.price
    displaced = _displaced_by(upgrade, surveyed)
    effects: list[GroundEffect] = [Removed(each.piece.number) for each in displaced]
    effects.append(Built(_new_piece(upgrade, ground, surveyed)))
    if grant:
        effects.append(GrantEnded(grant.id))
    unsold = not_for_sale(upgrade, ground, rules)
    obstacle = unsold or _missing_groundwork(upgrade, surveyed) or shortfall(price, treasury)
    warnings = _warnings(upgrade, displaced)
    return Offer(upgrade, price, grant, not unsold, obstacle, warnings, tuple(effects))


def not_for_sale(upgrade: Upgrade, ground: Ground, rules: Rules) -> str:
    """Why no price would do, so that asking for a lower one is pointless too."""
    if reason := switched_off(upgrade, rules):
        return reason
    repeatable = upgrade.group == "stand" or upgrade.key == upgrades.EXPANSION
    if not repeatable and any(piece.upgrade == upgrade.key for piece in ground.pieces):
        return "Already owned."
    if upgrade.kind == "contingent":
        return f"Never sold. {how_it_is_won(upgrade.key, rules)}"
    return ""


def reduction_problem(upgrade: Upgrade, price: int) -> str:
    if 0 <= price < upgrade.price:
        return ""
    return f"A reduced price is from 0k to less than the list price of {gold(upgrade.price)}."


def _missing_groundwork(upgrade: Upgrade, surveyed: Survey) -> str:
    if upgrade.group == "roof" and not surveyed.has(upgrades.HIGH_WALLS):
        return f"Needs {'usable ' if surveyed.owned(upgrades.HIGH_WALLS) else ''}High Walls."
    if upgrade.group == "stand":
        if surveyed.owned(upgrades.STADIUM):
            return "The Stadium already fills every edge."
        if len(surveyed.in_group("stand")) >= len(EDGES):
            return "No free edge: all four have a stand."
    if upgrade.key == upgrades.STADIUM:
        missing = CONSTRUCTION_FOR_A_STADIUM - surveyed.construction
        if missing > 0:
            return f"Needs {gold(missing)} more of construction."
        return _unpaid(surveyed.in_group("stand"))
    if upgrade.key == upgrades.EXPANSION and (owned := surveyed.owned(upgrades.EXPANSION)):
        return _unpaid([owned])
    return ""


def _unpaid(pieces: list[Standing]) -> str:
    owing = [each.upgrade.name for each in pieces if each.debts]
    return f"First pay what is owed on the {listed(owing)}." if owing else ""


def _displaced_by(upgrade: Upgrade, surveyed: Survey) -> list[Standing]:
    if upgrade.key == upgrades.STADIUM:
        return surveyed.in_group("stand")
    if upgrade.group in ("roof", "surface"):
        return [each for each in surveyed.in_group(upgrade.group) if each.upgrade != upgrade]
    return []


def _new_piece(upgrade: Upgrade, ground: Ground, surveyed: Survey) -> Piece:
    piece = Piece(ground.next_number, upgrade.key)
    if upgrade.key == upgrades.EXPANSION and (owned := surveyed.owned(upgrades.EXPANSION)):
        return owned.piece.but(count=owned.piece.count + 1)
    if upgrade.key == upgrades.STADIUM:
        stands = surveyed.in_group("stand")
        return piece.but(
            age=max((stand.piece.age for stand in stands), default=0),
            absorbed_seats=sum(stand.seats for stand in stands),
        )
    return piece


def _warnings(upgrade: Upgrade, displaced: list[Standing]) -> tuple[str, ...]:
    if not displaced:
        return ()
    names = listed([each.name for each in displaced])
    if upgrade.key == upgrades.STADIUM:
        return (f"It absorbs your {names}: the seats stay, and the effects end.",)
    return (f"It scraps your {names}, with no refund.",)
