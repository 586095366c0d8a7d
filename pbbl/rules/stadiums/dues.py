"""What a team can pay or roll for, and what becomes of the bills that it leaves unpaid."""

from collections.abc import Iterable
from enum import Enum, auto

from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import DebtEnded, FellIntoDisrepair, GroundEffect
from pbbl.rules.stadiums.ground import Debt, Ground, GroundStatus, switched_off
from pbbl.rules.stadiums.upkeep import Liability
from pbbl.rules.teams.effects import AssetChanged, RosterEffect
from pbbl.rules.values import Value


class BillingStep(Enum):
    """An event in a team's history that raises its bills, takes them back or lapses them."""

    BILLED = auto()
    REOPENED = auto()
    LAPSED = auto()


class Dues(Value):
    """A team's debts and unrolled bills, and which of them it can act on."""

    ground: Ground
    rules: Rules
    unrolled: dict[int, Liability] = {}  # The bills that wait for a coach's dice, by id.
    rerolls_given_up: int = 0  # Since the bills. Each was one that he would not pay for.

    @property
    def to_pay(self) -> list[Debt]:
        """The debts that can be paid now."""
        return [debt for debt in self.ground.debts if not self.obstacle_to_paying(debt)]

    @property
    def to_roll(self) -> dict[int, Liability]:
        """The bills that can be rolled for now, by id."""
        return {
            bill: liability
            for bill, liability in self.unrolled.items()
            if not self.obstacle_to_rolling(liability)
        }

    @property
    def unrolled_pieces(self) -> list[int]:
        """The numbers of the pieces whose bills wait for dice."""
        return [each.piece.piece.number for each in self.unrolled.values() if each.piece]

    @property
    def reroll_bills(self) -> int:
        """How many re-roll bills are owed, or yet to be rolled for."""
        return len(self._reroll_debts) + sum(not each.piece for each in self.unrolled.values())

    @property
    def lapsing(self) -> list[Debt]:
        """The debts that cost a piece or a re-roll if the next season starts now."""
        return [debt for debt in self.to_pay if debt.kind in ("upkeep", "reroll")]

    def obstacle_to_paying(self, debt: Debt) -> str:
        """Returns why the debt cannot be paid, or "" if it can."""
        if debt.piece is not None:
            return self._obstacle_for_piece(debt.piece)
        if debt in self._reroll_debts[: self.rerolls_given_up]:
            return "You have given that re-roll up, so there is nothing to pay."
        return self._obstacle_for_rerolls

    def obstacle_to_rolling(self, liability: Liability) -> str:
        """Returns why the bill cannot be rolled for, or "" if it can."""
        if liability.piece:
            return self._obstacle_for_piece(liability.piece.piece.number)
        if self.reroll_bills <= self.rerolls_given_up:
            return "You have given that re-roll up, so there is nothing to roll for."
        return self._obstacle_for_rerolls

    def at_season_start(self) -> tuple[list[GroundEffect], list[RosterEffect]]:
        """Returns the effects of not paying: pieces fall into disrepair, and re-rolls go."""
        on_ground: list[GroundEffect] = [
            *(FellIntoDisrepair(debt.id) for debt in self.ground.debts if debt.kind == "upkeep"),
            *(DebtEnded(debt.id, paid=False) for debt in self._reroll_debts),
        ]
        lost = sum(debt.kind == "reroll" for debt in self.lapsing)
        on_roster: list[RosterEffect] = [AssetChanged("rerolls", -lost)] if lost else []
        return on_ground, on_roster

    @property
    def _reroll_debts(self) -> list[Debt]:
        return [debt for debt in self.ground.debts if debt.kind == "reroll"]

    @property
    def _obstacle_for_rerolls(self) -> str:
        if self.rules.stadiums and self.rules.reroll_upkeep:
            return ""
        return "This league plays without re-roll upkeep."

    def _obstacle_for_piece(self, number: int) -> str:
        piece = self.ground.piece(number)
        if piece is None:
            return "That piece is gone, and so is its bill."
        return switched_off(self.rules.catalogue[piece.upgrade], self.rules)


def count_given_up(history: Iterable[BillingStep | AssetChanged]) -> int:
    """How many re-rolls a team has let go since it got the re-roll bills that it now has."""
    is_billed = False
    given_up = 0
    for step in history:
        if isinstance(step, AssetChanged):
            if is_billed and step.asset == "rerolls" and step.step < 0:
                given_up -= step.step
        elif step is BillingStep.BILLED:
            is_billed = True
        elif step is BillingStep.LAPSED or not given_up:  # Else a reopening lets the bills stand.
            is_billed = False
            given_up = 0
    return given_up


def if_left_unpaid(debt: Debt) -> str:
    """Returns a sentence that warns what follows if the debt is not paid."""
    return {
        "upkeep": "Unpaid when the next season starts, it falls into disrepair and does nothing.",
        "reroll": "Unpaid when the next season starts, the re-roll is lost.",
        "disrepair": "In disrepair: it does nothing until this is paid.",
        "collapse": "Collapsed: it does nothing until it is repaired.",
    }[debt.kind]


def loss_at_the_start(debt: Debt, status: GroundStatus) -> str:
    """Returns a sentence on what an unpaid debt costs the team when the season starts."""
    piece = status.numbered(debt.piece)
    loss = f"{piece.name}: into disrepair" if piece else "A re-roll: lost"
    return f"{loss}, with {gold(debt.amount)} unpaid."


def debt_label(debt: Debt, status: GroundStatus) -> str:
    """Returns what a debt is for, such as "Upkeep: a re-roll"."""
    piece = status.numbered(debt.piece)
    what = "Repair" if debt.kind == "collapse" else "Upkeep"
    return f"{what}: {piece.name if piece else 'a re-roll'}"
