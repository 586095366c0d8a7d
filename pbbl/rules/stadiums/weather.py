"""Weather with a severity, and what a ground does to it."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from pbbl.rules.dice import TWO_D6, chances_of
from pbbl.rules.hooks import RollFor
from pbbl.rules.kicking.kick import BLIZZARD_REACH
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.tables import Forecast, Sky, look_up
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.values import Value
from pbbl.rules.weather_names import NAMES as NAMES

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


class Weather(Value):
    """A sky and its severity, with the reasons for any change that the ground made to it."""

    sky: Sky
    severity: int
    rolled_nice: bool = False  # As against made nice by the ground.
    reasons: tuple[str, ...] = ()

    def changed(self, severity: int, reason: str) -> "Weather":
        """Returns the weather at a new severity, with that reason. At 0 or less it is Nice."""
        sky: Sky = self.sky if severity > 0 else "nice"
        return self.but(sky=sky, severity=max(0, severity), reasons=(*self.reasons, reason))


def core_weather(total: int, rules: Rules) -> str:
    """Returns the key of the weather for a 2D6, in a league without the stadium rules."""
    return "blustery" if rules.kicking and total in (4, 10) else _CORE.get(total, "nice")


def effect(playing_in: str, rules: Rules) -> str:
    """Returns what the weather with that key does to play, in words."""
    on_kicks = _ON_KICKS.get(playing_in, "") if rules.kicking else ""
    return f"{_EFFECTS.get(playing_in, '')} {on_kicks}".strip()


def severity_in_words(rules: Rules) -> str:
    """Returns the severities at which each sky turns harsh, for the rule book."""
    tables = rules.tables
    return (
        f"Sun is Very Sunny, and Sweltering Heat from severity {tables.heat_from}. "
        f"Wind is Blustery, and a Hurricane from {tables.hurricane_from}. "
        f"Fog is Mist, and Fog from {tables.fog_from}. "
        f"Snow is a Blizzard from {tables.blizzard_from}. Rain is always Pouring Rain."
    )


def possible(venue: Venue) -> list[Weather]:
    """Returns each weather that a match here can open in, Nice first."""
    optional = {rule.key for rule in venue.in_force if rule.can_be_switched_off}
    reaching = [
        sheltered(rolled(band.result, die), venue, switched_off=switched_off)
        for band in venue.rules.tables.weather
        for die in severity_rolls(band.result)
        for switched_off in (set(), optional)
    ]
    found = {("nice", 0): Weather("nice", 0, rolled_nice=True)}
    for weather in reaching:
        options = [each for rule in venue.in_force for each in rule.weather_options(weather)]
        for each in (weather, *options):
            found.setdefault((each.sky, each.severity), each)
    return sorted(found.values(), key=lambda each: (each.sky != "nice", each.sky, each.severity))


def chances(venue: Venue) -> dict[Weather, float]:
    """Returns the chance of each weather at the pitch, if the home coach uses all that he has."""
    found: dict[Weather, float] = defaultdict(float)
    for total, chance in _totals_at(venue).items():
        kind = forecast(total, venue.rules)
        for die in severity_rolls(kind):
            reaching = sheltered(rolled(kind, die), venue)
            options = [each for rule in venue.in_force for each in rule.weather_options(reaching)]
            for each in options or [reaching]:
                ways = len(severity_rolls(kind)) * (len(options) or 1)
                found[each.but(reasons=())] += chance / ways
    return dict(found)


def as_played(skies: Mapping[Weather, float], rules: Rules) -> dict[str, float]:
    """Returns those chances by the key of what each weather plays as."""
    found: dict[str, float] = defaultdict(float)
    for sky, chance in skies.items():
        found[plays_as(sky, rules)] += chance
    return dict(found)


def chances_at_kick_off(venue: Venue) -> dict[str, float]:
    """Returns the chance of each weather by its key, likeliest first, in any league."""
    found: dict[str, float] = defaultdict(float)
    if venue.rules.stadiums:
        found.update(as_played(chances(venue), venue.rules))
    else:
        for total, chance in _totals_at(venue).items():
            found[core_weather(total, venue.rules)] += chance
    return dict(sorted(found.items(), key=lambda each: -each[1]))


def _totals_at(venue: Venue) -> dict[int, float]:
    bonus = venue.bonus(RollFor("weather", "home"))
    found: dict[int, float] = defaultdict(float)
    for total, chance in chances_of(TWO_D6).items():
        found[TWO_D6.nearest(total + bonus)] += chance
    return found


def severity_rolls(kind: Forecast) -> range:
    """Returns the faces of that weather's die for severity, or just 0 if it has none."""
    return range(1, kind.sides + 1) if kind.sides else range(1)


def forecast(total: int, rules: Rules) -> Forecast:
    """Returns the league's weather table's result for a 2D6."""
    return look_up(rules.tables.weather, total)


def rolled(kind: Forecast, die: int = 0) -> Weather:
    """Returns the weather that a forecast gives with that die for severity."""
    if kind.sky == "nice" or kind.base + die <= 0:
        return Weather("nice", 0, rolled_nice=kind.sky == "nice")
    return Weather(kind.sky, kind.base + die)


def plays_as(weather: Weather, rules: Rules) -> str:
    """Returns the key in `NAMES` of the weather that this sky and severity play as."""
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


def sheltered(weather: Weather, venue: Venue, *, switched_off: Collection[str] = ()) -> Weather:
    """Returns the weather that reaches the pitch, past every rule but those with these keys."""
    for rule in venue.in_force:
        if weather.sky != "nice" and rule.key not in switched_off:
            weather = rule.shelter(venue, weather)
    return weather


def name_of(weather: Weather, rules: Rules) -> str:
    """Returns the weather's name and severity, such as "Fog, severity 5"."""
    name = NAMES[plays_as(weather, rules)]
    return f"{name}, severity {weather.severity}" if weather.severity else name


def report(weather: Weather, rules: Rules) -> str:
    """Returns the weather's name, what the ground did to it, and its effect on play."""
    text = name_of(weather, rules)
    if weather.reasons:
        text += f" ({'; '.join(weather.reasons)})"
    return f"{text}. {effect(plays_as(weather, rules), rules)}".strip()
