"""The bills at the end of a season, and what else ends with it."""

from fractions import Fraction

from pbbl.rules.dice import D6, TWO_D6, Dice
from pbbl.rules.money import gold, share_of
from pbbl.rules.settings import Rules, Upkeep
from pbbl.rules.stadiums.effects import (
    Aged,
    GrantEnded,
    GroundEffect,
    Removed,
)
from pbbl.rules.stadiums.ground import (
    Debt,
    Grant,
    Ground,
    GroundStatus,
    Piece,
    PieceStatus,
    ground_status,
)
from pbbl.rules.stadiums.tables import Tables, look_up
from pbbl.rules.values import Value
from pbbl.rules.words import signed

YEARLY_SHARE = Fraction(1, 10)


class Charge(Value):
    """What a bill comes to, with the sum that led to it in words."""

    amount: int
    working: str


class BilledPiece(Value):
    """A piece as a bill stores it."""

    piece: Piece


class Liability(Value):
    """A piece or a re-roll that faces upkeep."""

    subject: str
    label: str
    worth: int
    dice: Dice | None
    piece: BilledPiece | None = None
    bonus: int = 0  # To its roll, by the league's own rules.

    def charge(self, upkeep: Upkeep, tables: Tables, total: int = 0) -> Charge:
        """Returns what is owed. `total` is the roll of its dice, if it has any."""
        rolled = f"{total} {signed(self.bonus)} by house rules" if self.bonus else str(total)
        total += self.bonus
        if self.piece is None:
            worn = total <= tables.reroll_bill_on
            verdict = "pay for it again or lose it" if worn else "nothing to pay"
            return Charge(self.worth if worn else 0, f"D6 of {rolled}: {verdict}")
        age = self.piece.piece.age
        if self.dice:
            share = Fraction(look_up(tables.maintenance, total - age))
            reason = f"2D6 of {rolled} − age {age} = {total - age}"
        elif upkeep == "flat":
            share = YEARLY_SHARE
            reason = "Flat upkeep"
        else:
            share = min(Fraction(1), YEARLY_SHARE * (age + 1))
            reason = f"Season {age + 1} of ownership"
        verdict = f"{share_in_words(share)} of {gold(self.worth)}" if share else "nothing to pay"
        return Charge(share_of(self.worth, share), f"{reason}: {verdict}")

    def debt(self, debt_id: str, amount: int) -> Debt:
        """Returns the debt that a charge of that amount leaves."""
        if self.piece is None:
            return Debt(debt_id, "reroll", amount)
        return Debt(id=debt_id, kind="upkeep", amount=amount, piece=self.piece.piece.number)


def share_in_words(share: Fraction) -> str:
    """Returns a share as a percentage if that is whole, such as "20%", or else as "1/3"."""
    percent = share * 100
    return f"{percent}%" if percent.denominator == 1 else str(share)


def liability_of(piece: PieceStatus) -> Liability | None:
    """Returns the piece's liability at a season's close, or None if it is not billed."""
    is_construction = piece.upgrade.kind == "construction"
    if not piece.is_billed or (is_construction and piece.piece.age == 0):
        return None
    dice = TWO_D6 if is_construction else None
    # A ground can have several lots of expansions, and only their ages tell them apart.
    label = f"{piece.name}, of age {piece.piece.age}" if piece.upgrade.is_counted else piece.name
    return Liability(
        subject=f"piece-{piece.piece.number}",
        label=label,
        worth=piece.worth,
        dice=dice,
        piece=BilledPiece(piece.piece),
    )


def liabilities(ground: Ground, rerolls: int, reroll_cost: int, rules: Rules) -> list[Liability]:
    """Returns each piece and re-roll that faces upkeep at a season's close."""
    status = ground_status(ground, rules)
    found = [liability for piece in status.pieces if (liability := liability_of(piece))]
    return found + reroll_liabilities(status, rerolls, reroll_cost, rules)


def reroll_liabilities(
    status: GroundStatus, rerolls: int, reroll_cost: int, rules: Rules
) -> list[Liability]:
    """Returns each re-roll that faces upkeep at a season's close."""
    if not (rules.stadiums and rules.reroll_upkeep):
        return []
    at_risk = rerolls
    for upgrade in status.upgrades:
        at_risk = upgrade.rerolls_facing_upkeep(at_risk)
    return [
        Liability(subject=f"reroll-{n}", label=f"Re-roll {n}", worth=reroll_cost, dice=D6)
        for n in range(1, at_risk + 1)
    ]


def season_end(ground: Ground, rules: Rules) -> list[GroundEffect]:
    """Returns what follows the bills: contingent upgrades and grants end, and pieces age."""
    return [
        *(Removed(each.piece.number) for each in contingent_pieces(ground, rules)),
        *(GrantEnded(grant.id) for grant in lapsing_grants(ground)),
        Aged(),
    ]


def retirement(ground: Ground, rules: Rules) -> list[GroundEffect]:
    """Returns the effects that end a retiring team's contingent upgrades and grants."""
    return [
        *(Removed(each.piece.number) for each in contingent_pieces(ground, rules)),
        *(GrantEnded(grant.id) for grant in ground.grants),
    ]


def contingent_pieces(ground: Ground, rules: Rules) -> list[PieceStatus]:
    """Returns the pieces that were won for one season, not bought."""
    return [
        each for each in ground_status(ground, rules).pieces if each.upgrade.kind == "contingent"
    ]


def lapsing_grants(ground: Ground) -> list[Grant]:
    """Returns the grants that end at this season's close."""
    return [grant for grant in ground.grants if not grant.is_for_next_season]


def what_lapses(ground: Ground, rules: Rules) -> list[str]:
    """Returns the name of each piece and grant that ends at this season's close."""
    upgrades = (rules.catalogue[grant.upgrade] for grant in lapsing_grants(ground))
    return [
        *(each.name for each in contingent_pieces(ground, rules)),
        *(f"the lower price on {upgrade}" for upgrade in upgrades),
    ]
