"""What an upgrade costs this team, what stands in the way, and what buying it would do."""

from collections.abc import Collection
from fractions import Fraction

from pbbl.rules.money import gold, share_of, shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.effects import Built, GrantEnded, GroundEffect, Removed, holding_the_pitch
from pbbl.rules.stadiums.ground import (
    EDGES,
    Grant,
    Ground,
    GroundStatus,
    Piece,
    PieceStatus,
    ground_status,
    switched_off,
)
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import Value
from pbbl.rules.words import listed

INVENTORS_REDUCTION = 25  # Per cent, as a suggestion.
ONE_AT_A_TIME = ("roof", "surface")  # A new one of these groups scraps the old.


class Offer(Value):
    """The terms on which a team can buy an upgrade. `obstacle` says why it cannot, if so."""

    upgrade: Upgrade
    quantity: int
    converts: PieceStatus | None
    price: int
    full_price: int  # With no grant.
    grant: Grant | None
    is_for_sale: bool
    obstacle: str
    displaces: tuple[PieceStatus, ...]
    piece: Piece
    effects: tuple[GroundEffect, ...]

    @property
    def label(self) -> str:
        """The purchase in words, with any quantity, conversion and reduction."""
        label = self.upgrade.name
        if self.quantity > 1:
            label += f" × {self.quantity}"
        if self.converts:
            label += f", converted from the {self.converts.name}"
        if self.grant:
            label += f" (reduced from {gold(self.full_price)})"
        return label

    @property
    def displaced_in_words(self) -> str:
        """The names of what it scraps or absorbs."""
        return listed([each.name for each in self.displaces])


def offer(
    upgrade: Upgrade,
    ground: Ground,
    rules: Rules,
    *,
    treasury: int,
    quantity: int = 1,
    convert: int | None = None,
    unrolled: Collection[int] = (),
) -> Offer:
    """Returns the price of an upgrade for this ground, any obstacle, and the effects of buying.

    `convert` is the number of a stand that is to become this one. `unrolled` are the numbers of the
    pieces whose upkeep waits for a coach's dice.
    """
    status = ground_status(ground, rules)
    old = status.numbered(convert)
    credit = old.worth if old else 0
    full_price = max(0, upgrade.price * quantity - credit)
    price = full_price
    grant = ground.grant_for(upgrade.key)
    if grant:  # It serves for one piece, so for one expansion.
        price = min(price, max(0, grant.price + upgrade.price * (quantity - 1) - credit))
    if price == full_price:  # The list price has fallen to it, so it is not used up.
        grant = None

    displaced = _displaced_by(upgrade, status)
    enlarged = upgrade.piece_to_enlarge(status, rules)
    if old:
        piece = old.piece.but(upgrade=upgrade.key)
    elif enlarged:
        piece = enlarged.piece.but(count=enlarged.piece.count + quantity)
    else:
        piece = _new_piece(upgrade, ground=ground, status=status, quantity=quantity)
    changed = old or enlarged
    built_on = [changed] if changed else _absorbed_by(upgrade, status)
    effects: list[GroundEffect] = [
        *(Removed(each.piece.number) for each in displaced),
        Built(piece),
    ]
    if grant:
        effects.append(GrantEnded(grant.id))
    unsold = not_for_sale(upgrade, ground, rules)
    if convert is None:
        cannot_build = _missing_groundwork(upgrade, status)
    else:
        cannot_build = _unconvertible(upgrade, old)
    obstacle = (
        unsold
        or _wrong_quantity(upgrade, quantity, ground)
        or cannot_build
        or _unsettled(built_on, unrolled)
        or shortfall(price, treasury)
    )
    return Offer(
        upgrade=upgrade,
        quantity=quantity,
        converts=old,
        price=price,
        full_price=full_price,
        grant=grant,
        is_for_sale=not unsold,
        obstacle=obstacle,
        displaces=tuple(displaced),
        piece=piece,
        effects=holding_the_pitch(ground, effects, rules),
    )


def conversions(
    upgrade: Upgrade, ground: Ground, rules: Rules, *, treasury: int, unrolled: Collection[int] = ()
) -> list[Offer]:
    """Returns an offer for each of the ground's stands that could become this dearer one."""
    stands = ground_status(ground, rules).in_group("stand") if upgrade.group == "stand" else []
    return [
        offer(
            upgrade, ground, rules, treasury=treasury, convert=stand.piece.number, unrolled=unrolled
        )
        for stand in stands
        if stand.upgrade.price < upgrade.price
    ]


def not_for_sale(upgrade: Upgrade, ground: Ground, rules: Rules) -> str:
    """Returns why the team cannot buy the upgrade at any price, or "" if it is on sale."""
    if reason := switched_off(upgrade, rules):
        return reason
    if not upgrade.is_repeatable and any(piece.upgrade == upgrade.key for piece in ground.pieces):
        return "Already owned."
    if upgrade.kind == "contingent":
        return f"Never sold. {upgrade.how_it_is_won(rules)}"
    return "The commissioner has withdrawn it from sale." if upgrade.key in rules.withdrawn else ""


def usable_grants(ground: Ground, rules: Rules) -> list[Grant]:
    """Returns the grants that lower the price of something that is on sale to this team."""
    upgrades = dict.fromkeys(rules.catalogue[grant.upgrade] for grant in ground.grants)
    offers = (offer(upgrade, ground, rules, treasury=0) for upgrade in upgrades)
    return [each.grant for each in offers if each.grant and each.is_for_sale]


def reduction_problem(upgrade: Upgrade, price: int) -> str:
    """Returns why that cannot be a reduced price for the upgrade, or "" if it can."""
    if 0 <= price < upgrade.price:
        return ""
    return f"A reduced price is from 0k to less than the list price of {gold(upgrade.price)}."


def reduced_by(price: int, percent: int) -> int:
    """Returns the price less that percentage, rounded up to 1k."""
    return share_of(price, Fraction(100 - percent, 100))


def obstacle_to_scrapping(piece: PieceStatus, status: GroundStatus) -> str:
    """Returns why that piece cannot be scrapped, or "" if it can."""
    for each in status.pieces:
        if each.upgrade.stands_on == piece.upgrade.key:
            return f"The {each.name} stands on them. Scrap it first."
    return ""


def counted_upgrades() -> str:
    """Returns the names of the upgrades that are bought by the number, in the plural."""
    return listed([f"{each}s" for each in built_in_upgrades().values() if each.is_counted])


def largest_count() -> int:
    """Returns the most of any one upgrade that a ground can hold."""
    return max(each.most_in_a_ground for each in built_in_upgrades().values())


def _wrong_quantity(upgrade: Upgrade, quantity: int, ground: Ground) -> str:
    if quantity < 1 or (quantity > 1 and not upgrade.is_counted):
        return f"Only {counted_upgrades()} can be bought several at once."
    if upgrade.is_counted and ground.count_of(upgrade.key) + quantity > upgrade.most_in_a_ground:
        return f"A ground holds {upgrade.most_in_a_ground} at most."
    return ""


def _unconvertible(upgrade: Upgrade, old: PieceStatus | None) -> str:
    if old is None:
        return "That stand is no longer there."
    if {upgrade.group, old.upgrade.group} != {"stand"} or old.upgrade.price >= upgrade.price:
        return "A stand can only become a dearer stand."
    return ""


def _missing_groundwork(upgrade: Upgrade, status: GroundStatus) -> str:
    if upgrade.stands_on and not status.has(upgrade.stands_on):
        support = built_in_upgrades()[upgrade.stands_on]
        return f"Needs usable {support}." if status.owned(support.key) else f"Needs {support}."
    if upgrade.group == "stand" and (obstacle := no_free_edge(status)):
        return obstacle
    return upgrade.obstacle_to_buying(status)


def no_free_edge(status: GroundStatus) -> str:
    """Returns why the ground has no room for another stand, or "" if it has."""
    for each in status.pieces:
        if each.upgrade.absorbs == "stand":
            return f"The {each.name} already fills every edge."
    if len(status.in_group("stand")) >= len(EDGES):
        return "No free edge: all four have a stand."
    return ""


def _absorbed_by(upgrade: Upgrade, status: GroundStatus) -> list[PieceStatus]:
    return status.in_group(upgrade.absorbs) if upgrade.absorbs else []


def _unsettled(pieces: list[PieceStatus], unrolled: Collection[int]) -> str:
    if waiting := [each.upgrade.name for each in pieces if each.piece.number in unrolled]:
        return f"First roll for the upkeep of the {listed(waiting)}, and pay it."
    if owing := [each.upgrade.name for each in pieces if each.debts]:
        return f"First pay what is owed on the {listed(owing)}."
    return ""


def _displaced_by(upgrade: Upgrade, status: GroundStatus) -> list[PieceStatus]:
    if upgrade.group in ONE_AT_A_TIME:
        return [each for each in status.in_group(upgrade.group) if each.upgrade != upgrade]
    return _absorbed_by(upgrade, status)


def _new_piece(upgrade: Upgrade, ground: Ground, status: GroundStatus, quantity: int) -> Piece:
    if not upgrade.is_repeatable and (owned := status.owned(upgrade.key)):
        return owned.piece  # It is not for sale, and the shop shows it as it is.
    absorbed = _absorbed_by(upgrade, status)
    return Piece(
        number=ground.next_number,
        upgrade=upgrade.key,
        count=quantity,
        age=max((each.piece.age for each in absorbed), default=0),
        absorbed_seats=sum(each.seats for each in absorbed),
    )
