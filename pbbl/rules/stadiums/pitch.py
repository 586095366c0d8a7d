"""How a pitch wears, and what a worn one does."""

from pbbl.rules.dice import Dice
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import PitchWorn
from pbbl.rules.stadiums.ground import TRACKS, Pitch, Track
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.weather import Weather
from pbbl.rules.values import Value

_PENALTIES: dict[Track, tuple[str, ...]] = {
    "dry": ("+1 to armour after a failed dodge or Go For It",),
    "wet": ("−1 to pick up",),
    "icy": ("−1 to dodge", "−1 to Go For It"),
    "cut": ("−1 to Go For It",),
}
_TRACK_OF_A_SKY: dict[str, Track] = {"sunny": "dry", "rainy": "wet", "snowy": "icy"}
_FROM_THE_WEATHER = {
    "pouring_rain": "−1 to pick up",
    "snow": "−1 to Go For It",
    "blizzard": "−1 to Go For It",
}


def penalty_of(track: Track) -> str:
    return " and ".join(_PENALTIES[track])


def biting(pitch: Pitch, rules: Rules, playing_in: str = "nice") -> dict[Track, str]:
    """The tracks that bite, less any penalty that the weather gives already."""
    if not (rules.stadiums and rules.pitch_condition):
        return {}
    left = {
        track: [each for each in _PENALTIES[track] if each != _FROM_THE_WEATHER.get(playing_in)]
        for track in TRACKS
        if pitch.level(track) >= rules.tables.bites_at
    }
    return {track: " and ".join(penalties) for track, penalties in left.items() if penalties}


class Wear(Value):
    """What a match does to a pitch before the groundskeeper, for the rules in force to change."""

    weathered: Track
    weathered_by: int
    cut_by: int
    afterwards: tuple[tuple[Track, int], ...] = ()


def groundskeeper_dice(track: Track, venue: Venue) -> Dice:
    """Returns the dice that he takes from that track."""
    dice = Dice((venue.rules.tables.groundskeeper_die,))
    for rule in venue.in_force:
        dice = rule.groundskeeper_dice(track, dice)
    return dice


def wear(venue: Venue, opening: Weather | None, cut_die: int) -> PitchWorn:
    """Returns a home match's wear. `opening` is its first weather at the pitch, if known."""
    track, amount = _from_the_sky(opening, venue.rules)
    worn = Wear(track, amount, cut_by=cut_die - venue.rules.tables.cut_die_less)
    for rule in venue.in_force:
        worn = rule.pitch_wear(worn, opening)
    steps: list[tuple[Track, int]] = [
        (worn.weathered, worn.weathered_by),
        ("cut", max(0, worn.cut_by)),
        *worn.afterwards,
    ]
    return PitchWorn(venue.ground.surface, tuple(step for step in steps if step[1]))


def tending(so_far: PitchWorn, track: Track, die: int) -> PitchWorn:
    return so_far.but(steps=(*so_far.steps, (track, -die)))


def told(before: Pitch, after: Pitch, rules: Rules) -> list[str]:
    bites = biting(after, rules)
    return [
        f"Pitch: {track} {before.level(track)} → {after.level(track)}."
        + (f" It bites: {bites[track]}." if track in bites else "")
        for track in TRACKS
        if before.level(track) != after.level(track)
    ]


def _from_the_sky(opening: Weather | None, rules: Rules) -> tuple[Track, int]:
    if opening and opening.sky in _TRACK_OF_A_SKY:
        return _TRACK_OF_A_SKY[opening.sky], opening.severity
    if opening and opening.rolled_nice:
        return "dry", rules.tables.nice_dries_by
    return "dry", 0
