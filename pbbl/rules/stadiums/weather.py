"""Weather with a severity, and what a ground does to it."""

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Survey
from pbbl.rules.stadiums.tables import Forecast, Sky, look_up
from pbbl.rules.values import Value

NAMES = {
    "nice": "Nice",
    "very_sunny": "Very Sunny",
    "sweltering_heat": "Sweltering Heat",
    "blustery": "Blustery",
    "hurricane": "Hurricane",
    "mist": "Mist",
    "fog": "Fog",
    "pouring_rain": "Pouring Rain",
    "snow": "Snow",
    "blizzard": "Blizzard",
}
FLOODLIGHTS_CLEAR = 3

_MACHINES: dict[Sky, str] = {"sunny": "air-conditioning", "snowy": "central-heating"}


class Weather(Value):
    sky: Sky
    severity: int
    rolled_nice: bool = False  # As against made nice by the ground.
    reasons: tuple[str, ...] = ()

    def changed(self, severity: int, reason: str) -> "Weather":
        sky: Sky = self.sky if severity > 0 else "nice"
        return self.but(sky=sky, severity=max(0, severity), reasons=(*self.reasons, reason))


def forecast(total: int, rules: Rules) -> Forecast:
    return look_up(rules.tables.weather, total)


def rolled(kind: Forecast, die: int = 0) -> Weather:
    if kind.sky == "nice" or kind.base + die <= 0:
        return Weather("nice", 0, rolled_nice=kind.sky == "nice")
    return Weather(kind.sky, kind.base + die)


def plays_as(weather: Weather, rules: Rules) -> str:
    tables = rules.tables
    mild, harsh, harsh_from = {
        "nice": ("nice", "nice", 0),
        "sunny": ("very_sunny", "sweltering_heat", tables.heat_from),
        "windy": ("blustery", "hurricane", tables.hurricane_from),
        "foggy": ("mist", "fog", tables.fog_from),
        "rainy": ("pouring_rain", "pouring_rain", 0),
        "snowy": ("snow", "blizzard", tables.blizzard_from),
    }[weather.sky]
    return harsh if weather.severity >= harsh_from else mild


def sheltered(weather: Weather, ground: Survey, rules: Rules, *, lights_on: bool = True) -> Weather:
    """Walls and roofs act first, then the lights. A machine comes after, with its own die."""
    if weather.sky == "nice":
        return weather
    if ground.has("opaque-roof"):
        return weather.changed(0, "The Opaque Roof keeps it out")
    if ground.has("high-walls") and plays_as(weather, rules) == "blustery":
        return weather.changed(0, "The High Walls stop the wind")
    if ground.has("glass-roof") and weather.sky == "sunny":
        return weather.changed(weather.severity + 1, "+1 under the Glass Roof")
    if ground.has("glass-roof") and weather.sky != "windy":
        return weather.changed(0, "The Glass Roof keeps it out")
    if ground.has("floodlights") and lights_on and weather.sky == "foggy":
        thinned = max(1, weather.severity - FLOODLIGHTS_CLEAR)
        return weather.changed(thinned, f"−{FLOODLIGHTS_CLEAR} for the Floodlights")
    return weather


def machine_for(weather: Weather, ground: Survey) -> str:
    """The name of the machine that could be switched on against this weather, or nothing."""
    machine = ground.owned(_MACHINES.get(weather.sky, ""))
    return machine.name if machine and not machine.fault else ""


def with_machine_on(weather: Weather, ground: Survey, d3: int) -> Weather:
    machine = machine_for(weather, ground)
    return (
        weather.changed(weather.severity - d3, f"−{d3} for the {machine}") if machine else weather
    )
