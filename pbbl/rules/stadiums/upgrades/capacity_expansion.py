"""The Capacity Expansion."""

from pbbl.rules.money import K
from pbbl.rules.stadiums.upgrade import Upgrade


class CapacityExpansion(Upgrade):
    """A thousand more seats, as often as a team likes."""

    key = "capacity-expansion"
    name = "Capacity Expansion"
    kind = "construction"
    price = 10 * K
    seats = 1_000
    effect = (
        "More seats, and a step towards the construction that a Stadium needs. Buy as many as you "
        "like."
    )
    rulings = ("All of a team's expansions are one piece, aged from the first.",)
    most_in_a_piece = 500
