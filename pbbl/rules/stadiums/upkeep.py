"""The bills at the end of a season, and what becomes of those left unpaid."""

from fractions import Fraction

from pbbl.rules.dice import D6, TWO_D6, Dice
from pbbl.rules.money import gold, share_of
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import (
    Aged,
    DebtEnded,
    FellIntoDisrepair,
    GrantEnded,
    GroundEffect,
    Removed,
    Reopened,
)
from pbbl.rules.stadiums.ground import Debt, Ground, Standing, Survey, survey
from pbbl.rules.stadiums.tables import look_up
from pbbl.rules.stadiums.upgrades import TRAINING_ROOM
from pbbl.rules.teams.effects import AssetChanged, RosterEffect
from pbbl.rules.values import Value

YEARLY_SHARE = Fraction(1, 10)


class Charge(Value):
    amount: int
    working: str


class Liability(Value):
    """A piece or a re-roll that faces upkeep."""

    subject: str
    label: str
    worth: int
    dice: Dice | None
    piece: Standing | None = None

    def charge(self, rules: Rules, total: int = 0) -> Charge:
        if self.piece is None:
            worn = total <= rules.tables.reroll_bill_on
            verdict = "pay for it again or lose it" if worn else "nothing to pay"
            return Charge(self.worth if worn else 0, f"D6 of {total}: {verdict}")
        age = self.piece.piece.age
        if self.dice:
            share = Fraction(look_up(rules.tables.maintenance, total - age))
            reason = f"2D6 of {total} − age {age} = {total - age}"
        elif rules.upkeep == "flat":
            share, reason = YEARLY_SHARE, "Flat upkeep"
        else:
            share = min(Fraction(1), YEARLY_SHARE * (age + 1))
            reason = f"Season {age + 1} of ownership"
        verdict = f"{share_in_words(share)} of {gold(self.worth)}" if share else "nothing to pay"
        return Charge(share_of(self.worth, share), f"{reason}: {verdict}")

    def debt(self, debt_id: str, amount: int) -> Debt:
        if self.piece is None:
            return Debt(debt_id, "reroll", amount)
        return Debt(debt_id, "upkeep", amount, self.piece.piece.number)


def share_in_words(share: Fraction) -> str:
    percent = share * 100
    return f"{percent}%" if percent.denominator == 1 else str(share)


def liability_of(piece: Standing) -> Liability | None:
    is_construction = piece.upgrade.kind == "construction"
    if not piece.is_billed or (is_construction and piece.piece.age == 0):
        return None
    dice = TWO_D6 if is_construction else None
    return Liability(f"piece-{piece.piece.number}", piece.name, piece.worth, dice, piece)


def liabilities(ground: Ground, rerolls: int, reroll_cost: int, rules: Rules) -> list[Liability]:
    surveyed = survey(ground, rules)
    found = [liability for piece in surveyed.pieces if (liability := liability_of(piece))]
    if rules.stadiums and rules.reroll_upkeep:
        at_risk = min(1, rerolls) if surveyed.has(TRAINING_ROOM) else rerolls
        found += [
            Liability(f"reroll-{n}", f"Re-roll {n}", reroll_cost, D6) for n in range(1, at_risk + 1)
        ]
    return found


def season_end(ground: Ground, rules: Rules) -> list[GroundEffect]:
    """What follows the bills."""
    return [*lapsing(ground, rules), Aged()]


def lapsing(ground: Ground, rules: Rules) -> list[GroundEffect]:
    """Contingent upgrades and grants last for one season only."""
    return [
        *(Removed(each.piece.number) for each in _contingent(ground, rules)),
        *(GrantEnded(grant.id) for grant in ground.grants),
    ]


def _contingent(ground: Ground, rules: Rules) -> list[Standing]:
    return [each for each in survey(ground, rules).pieces if each.upgrade.kind == "contingent"]


def what_lapses(ground: Ground, rules: Rules) -> list[str]:
    return [
        *(each.name for each in _contingent(ground, rules)),
        *(f"the lower price on {rules.catalogue[grant.upgrade]}" for grant in ground.grants),
    ]


def season_reopened(then: Ground, now: Ground, bills: tuple[str, ...], rules: Rules) -> Reopened:
    """`then` is the ground as the close found it. What was bought or scrapped since stays so."""
    regranted = {grant.upgrade for grant in now.grants}
    return Reopened(
        aged=tuple(piece.number for piece in then.pieces),
        bills=bills,
        accepted=tuple(each.piece.number for each in _contingent(now, rules)),
        pieces=tuple(each.piece for each in _contingent(then, rules)),
        grants=tuple(grant for grant in then.grants if grant.upgrade not in regranted),
    )


def season_start(
    ground: Ground, rules: Rules, *, given_up: int = 0
) -> tuple[list[GroundEffect], list[RosterEffect]]:
    """Unpaid pieces fall into disrepair, and unpaid re-rolls are lost."""
    rerolls = [debt for debt in ground.debts if debt.kind == "reroll"]
    on_ground: list[GroundEffect] = [
        *(FellIntoDisrepair(debt.id) for debt in ground.debts if debt.kind == "upkeep"),
        *(DebtEnded(debt.id, paid=False) for debt in rerolls),
    ]
    at_stake = [debt for debt in lapsing_debts(ground, given_up=given_up) if debt in rerolls]
    lost = len(at_stake) if rules.stadiums and rules.reroll_upkeep else 0
    return on_ground, [AssetChanged("rerolls", -lost)] if lost > 0 else []


def lapsing_debts(ground: Ground, *, given_up: int) -> list[Debt]:
    """A re-roll that he has let go since the bills was one that he would not pay for."""
    rerolls = [debt for debt in ground.debts if debt.kind == "reroll"]
    return [debt for debt in ground.debts if debt.kind == "upkeep"] + rerolls[given_up:]


def obstacle_to_paying(debt: Debt, ground: Ground, *, given_up: int) -> str:
    owed = {each.kind for each in lapsing_debts(ground, given_up=given_up)}
    if debt.kind == "reroll" and "reroll" not in owed:
        return "You have given that re-roll up, so there is nothing to pay."
    return ""


def if_left_unpaid(debt: Debt) -> str:
    return {
        "upkeep": "Unpaid when the next season starts, it falls into disrepair and does nothing.",
        "reroll": "Unpaid when the next season starts, the re-roll is lost.",
        "disrepair": "In disrepair: it does nothing until this is paid.",
        "collapse": "Collapsed: it does nothing until it is repaired.",
    }[debt.kind]


def loss_at_the_start(debt: Debt, surveyed: Survey) -> str:
    piece = surveyed.numbered(debt.piece)
    loss = f"{piece.name}: into disrepair" if piece else "A re-roll: lost"
    return f"{loss}, with {gold(debt.amount)} unpaid."


def debt_label(debt: Debt, surveyed: Survey) -> str:
    piece = surveyed.numbered(debt.piece)
    what = "Repair" if debt.kind == "collapse" else "Upkeep"
    return f"{what}: {piece.name if piece else 'a re-roll'}"
