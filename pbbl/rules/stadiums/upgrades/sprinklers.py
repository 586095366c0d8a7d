"""The Sprinklers."""

from pbbl.rules.money import K
from pbbl.rules.stadiums.pitch import Wear
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.weather import Weather


class Sprinklers(Upgrade):
    """They water the pitch after each home match."""

    key = "sprinklers"
    name = "Sprinklers"
    kind = "stadium"
    is_all_counted = True
    price = 30 * K
    needs_setting = "pitch_condition"
    effect = "The pitch is 1 less dry after each home match."
    reminder = {"after": "The pitch is 1 less dry."}

    def pitch_wear(self, wear: Wear, opening: Weather | None) -> Wear:
        return wear.but(afterwards=(*wear.afterwards, ("dry", -1)))
