"""The Capacity Expansion."""

from typing import Self

from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus
from pbbl.rules.stadiums.upgrade import PRICE_AND_SEATS, Upgrade


class CapacityExpansion(Upgrade):
    """A thousand more seats, as often as a team likes."""

    key = "capacity-expansion"
    name = "Capacity Expansion"
    kind = "construction"
    is_all_counted = True
    price = 10 * K
    seats = 1_000
    effect = (
        "More seats, and a step towards the construction that a Stadium needs. Buy as many as you "
        "like."
    )
    rulings = (
        (
            "Those bought in one season are one piece, with its own age. An off-season counts "
            "with the season that follows."
        ),
    )
    ours = (PRICE_AND_SEATS,)
    most_in_a_ground = 500
    can_collapse = True

    def as_read_by(self, rules: Rules) -> Self:
        if rules.expansions == "one_piece":
            return self.but(rulings=("Each joins the team's first expansion, and has its age.",))
        return self

    def falls_in_a_hurricane(self, rules: Rules) -> bool:
        return rules.hurricane == "constructions"

    def piece_to_enlarge(self, ground: GroundStatus, rules: Rules) -> PieceStatus | None:
        if rules.expansions == "one_piece":
            return ground.owned(self.key)
        own = (each for each in ground.pieces if each.upgrade.key == self.key)
        return next((each for each in own if each.piece.age == 0), None)
