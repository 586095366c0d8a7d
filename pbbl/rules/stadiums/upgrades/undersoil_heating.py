"""The Undersoil Heating."""

from pbbl.rules.money import K
from pbbl.rules.stadiums.pitch import Wear
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.weather import Weather


class UndersoilHeating(Upgrade):
    """It melts what snow leaves on the pitch."""

    key = "undersoil-heating"
    name = "Undersoil Heating"
    kind = "stadium"
    is_all_counted = True
    price = 30 * K
    needs_setting = "pitch_condition"
    effect = "Snow leaves the pitch wet, never icy."
    reminder = {"after": "Snow leaves the pitch wet, not icy."}

    def pitch_wear(self, wear: Wear, opening: Weather | None) -> Wear:
        return wear.but(weathered="wet") if wear.weathered == "icy" else wear
