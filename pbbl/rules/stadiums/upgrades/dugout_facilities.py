"""The Dugout Facilities."""

from pbbl.rules.hooks import RollFor
from pbbl.rules.money import K
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.venue import Venue


class DugoutFacilities(Upgrade):
    """The home team's knocked-out players come round sooner."""

    key = "dugout-facilities"
    name = "Dugout Facilities"
    kind = "stadium"
    is_all_counted = True
    price = 160 * K
    effect = "Your knocked-out players recover on 3+ at home."
    reminder = {"drive": "Knocked-out home players recover on 3+."}

    def modifier(self, venue: Venue, roll: RollFor) -> int:
        return 1 if roll == RollFor("knock_out", "home") else 0

    def modifier_in_words(self, amount: int) -> str:
        return self.name
