"""Weather with a severity, and what a ground does to it."""

from itertools import product

from pbbl.rules.dice import D3
from pbbl.rules.kicking.kick import BLIZZARD_REACH
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import GroundStatus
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
_SHORT_PASSES = "Quick and Short passes only."
_SLIPPERY = "Go For It fails on 1–2."
_EFFECTS = {
    "very_sunny": "−1 to pass.",
    "sweltering_heat": "After each drive, each player on the pitch sits out the next on a 1.",
    "hurricane": _SHORT_PASSES,
    "mist": "No Long Bombs.",
    "fog": _SHORT_PASSES,
    "pouring_rain": "−1 to catch, intercept and pick up.",
    "snow": _SLIPPERY,
    "blizzard": f"{_SLIPPERY} {_SHORT_PASSES}",
}
_ON_KICKS = {
    "very_sunny": "−1 to kick.",
    "blustery": "Every kick shanks D3 more.",
    "hurricane": "Every kick shanks D3 more.",
    "blizzard": f"Kicks reach a distance of {BLIZZARD_REACH}.",
}
_CORE = {2: "sweltering_heat", 3: "very_sunny", 11: "pouring_rain", 12: "blizzard"}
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


def core_weather(total: int, rules: Rules) -> str:
    """Without the stadium rules, weather has no severity."""
    return "blustery" if rules.kicking and total in (4, 10) else _CORE.get(total, "nice")


def effect(playing_in: str, rules: Rules) -> str:
    on_kicks = _ON_KICKS.get(playing_in, "") * rules.kicking
    return f"{_EFFECTS.get(playing_in, '')} {on_kicks}".strip()


def severity_in_words(rules: Rules) -> str:
    tables = rules.tables
    return (
        f"Sun is Very Sunny, and Sweltering Heat from severity {tables.heat_from}. "
        f"Wind is Blustery, and a Hurricane from {tables.hurricane_from}. "
        f"Fog is Mist, and Fog from {tables.fog_from}. "
        f"Snow is a Blizzard from {tables.blizzard_from}. Rain is always Pouring Rain."
    )


def possible(ground: GroundStatus, rules: Rules) -> list[Weather]:
    """Each weather that a match here can open in, Nice first."""
    found = {("nice", 0): Weather("nice", 0, rolled_nice=True)}
    for kind in (band.result for band in rules.tables.weather):
        for die, lights_on in product(range(bool(kind.sides), kind.sides + 1), (True, False)):
            sky = sheltered(rolled(kind, die), ground, rules, lights_on=lights_on)
            for each in (sky, *(with_machine_on(sky, ground, d3) for d3 in D3.totals)):
                found.setdefault((each.sky, each.severity), each)
    return sorted(found.values(), key=lambda each: (each.sky != "nice", each.sky, each.severity))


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


def sheltered(
    weather: Weather, ground: GroundStatus, rules: Rules, *, lights_on: bool = True
) -> Weather:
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


def machine_for(weather: Weather, ground: GroundStatus) -> str:
    """The name of the machine that could be switched on against this weather, or nothing."""
    machine = ground.owned(_MACHINES.get(weather.sky, ""))
    return machine.name if machine and not machine.fault else ""


def with_machine_on(weather: Weather, ground: GroundStatus, d3: int) -> Weather:
    machine = machine_for(weather, ground)
    return (
        weather.changed(weather.severity - d3, f"−{d3} for the {machine}") if machine else weather
    )
