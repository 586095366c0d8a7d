"""The High Walls, and the two roofs that stand on them."""

from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.pitch import Wear
from pbbl.rules.stadiums.upgrade import Cancellation, Upgrade
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.weather import Weather, plays_as

_AGAINST_FOG_AND_SNOW = ("floodlights", "central-heating", "undersoil-heating")


class HighWalls(Upgrade):
    """Walls that stop any wind short of a Hurricane, and can carry a roof."""

    key = "high-walls"
    name = "High Walls"
    kind = "stadium"
    is_all_counted = True
    price = 100 * K
    effect = "No wind, except a Hurricane. A roof needs them."
    rulings = ("A roof is unusable while its walls are, but is still billed.",)
    reminder = {"weather": "Wind is Nice, except a Hurricane."}
    priority = 1  # The weather meets the roof, then the walls, then whatever is inside.

    def shelter(self, venue: Venue, weather: Weather) -> Weather:
        if plays_as(weather, venue.rules) == "blustery":
            return weather.changed(0, "The High Walls stop the wind")
        return weather


class Roof(Upgrade):
    """Under any roof, fine weather does not dry the pitch, and it cuts up faster."""

    kind = "stadium"
    is_all_counted = True
    group = "roof"
    stands_on = HighWalls.key
    when_unsupported = "Its walls are unusable."
    priority = HighWalls.priority + 1

    def details(self, rules: Rules) -> list[str]:
        return ["It needs High Walls."]

    def pitch_wear(self, wear: Wear, opening: Weather | None) -> Wear:
        if opening and opening.rolled_nice:
            wear = wear.but(weathered_by=0)
        return wear.but(cut_by=wear.cut_by + 1)


class GlassRoof(Roof):
    """A roof that keeps out all weather but sun and wind."""

    key = "glass-roof"
    name = "Glass Roof"
    price = 200 * K
    effect = "No rain, snow or fog, but the sun is 1 fiercer and the pitch cuts up faster."
    reminder = {"weather": "Rain, snow and fog are Nice. Sun is 1 more severe."}
    cancellation = Cancellation(_AGAINST_FOG_AND_SNOW, "no fog or snow gets in")

    def shelter(self, venue: Venue, weather: Weather) -> Weather:
        if weather.sky == "sunny":
            return weather.changed(weather.severity + 1, "+1 under the Glass Roof")
        if weather.sky == "windy":
            return weather
        return weather.changed(0, "The Glass Roof keeps it out")


class OpaqueRoof(Roof):
    """A roof that keeps out all weather."""

    key = "opaque-roof"
    name = "Opaque Roof"
    price = 300 * K
    effect = "No weather at all, not even a Hurricane, but the pitch cuts up faster."
    reminder = {"weather": "All weather is Nice."}
    cancellation = Cancellation((*_AGAINST_FOG_AND_SNOW, "air-conditioning"), "no weather gets in")

    def shelter(self, venue: Venue, weather: Weather) -> Weather:
        return weather.changed(0, "The Opaque Roof keeps it out")
