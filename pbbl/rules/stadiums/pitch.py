"""How a pitch wears, and what a worn one does."""

from enum import Enum

from pbbl.rules.dice import Dice
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import PitchWorn
from pbbl.rules.stadiums.ground import TRACKS, Pitch, Track
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.weather import Weather
from pbbl.rules.values import Value


class _Penalty(Enum):
    ARMOUR = "+1 to armour after a failed dodge or Go For It"
    PICK_UP = "−1 to pick up"
    DODGE = "−1 to dodge"
    GO_FOR_IT = "−1 to Go For It"


_PENALTIES: dict[Track, tuple[_Penalty, ...]] = {
    "dry": (_Penalty.ARMOUR,),
    "wet": (_Penalty.PICK_UP,),
    "icy": (_Penalty.DODGE, _Penalty.GO_FOR_IT),
    "cut": (_Penalty.GO_FOR_IT,),
}
_TRACK_OF_A_SKY: dict[str, Track] = {"sunny": "dry", "rainy": "wet", "snowy": "icy"}
_FROM_THE_WEATHER = {
    "pouring_rain": _Penalty.PICK_UP,
    "snow": _Penalty.GO_FOR_IT,
    "blizzard": _Penalty.GO_FOR_IT,
}


def penalty_of(track: Track) -> str:
    """Returns, in words, what a track does to play once it is high enough."""
    return " and ".join(each.value for each in _PENALTIES[track])


def biting(pitch: Pitch, rules: Rules, playing_in: str = "nice") -> dict[Track, str]:
    """Returns the penalty of each track that affects play, less any that the weather gives."""
    if not (rules.stadiums and rules.pitch_condition):
        return {}
    from_the_weather = _FROM_THE_WEATHER.get(playing_in)
    found = {}
    for track in TRACKS:
        penalties = [each for each in _PENALTIES[track] if each is not from_the_weather]
        if penalties and pitch.level(track) >= rules.tables.bites_at:
            found[track] = " and ".join(each.value for each in penalties)
    return found


class Wear(Value):
    """What a match does to a pitch before the groundskeeper, for the rules in force to change."""

    weathered: Track
    weathered_by: int
    cut_by: int
    afterwards: tuple[tuple[Track, int], ...] = ()


def groundskeeper_dice(track: Track, venue: Venue) -> Dice:
    """Returns the dice that the groundskeeper rolls to lower that track."""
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
    """Returns the wear so far, followed by the groundskeeper taking `die` from that track."""
    return so_far.but(steps=(*so_far.steps, (track, -die)))


def told(before: Pitch, after: Pitch, rules: Rules) -> list[str]:
    """Returns a sentence for each track that has changed."""
    bites = biting(after, rules)
    sentences = []
    for track in TRACKS:
        if before.level(track) != after.level(track):
            text = f"Pitch: {track} {before.level(track)} → {after.level(track)}."
            if track in bites:
                text += f" It bites: {bites[track]}."
            sentences.append(text)
    return sentences


def _from_the_sky(opening: Weather | None, rules: Rules) -> tuple[Track, int]:
    if opening and opening.sky in _TRACK_OF_A_SKY:
        return _TRACK_OF_A_SKY[opening.sky], opening.severity
    if opening and opening.rolled_nice:
        return "dry", rules.tables.nice_dries_by
    return "dry", 0
