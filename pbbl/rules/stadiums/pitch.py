"""How a pitch wears, and what a worn one does."""

from pbbl.rules.dice import D6, Dice
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import PitchWorn
from pbbl.rules.stadiums.ground import TRACKS, GroundStatus, Pitch, Track
from pbbl.rules.stadiums.weather import Weather

_PENALTIES: dict[Track, tuple[str, ...]] = {
    "dry": ("+1 to armour after a failed dodge or Go For It",),
    "wet": ("−1 to pick up",),
    "icy": ("−1 to dodge", "−1 to Go For It"),
    "cut": ("−1 to Go For It",),
}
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


def groundskeeper_dice(track: Track, ground: GroundStatus, rules: Rules) -> Dice:
    if track == "cut" and ground.has("sand-surface"):
        return D6
    return Dice((rules.tables.groundskeeper_die,))


def wear(ground: GroundStatus, rules: Rules, opening: Weather | None, cut_die: int) -> PitchWorn:
    """A home match, up to the groundskeeper. `opening` is as the ground left it, if known."""
    has_roof = any(each.upgrade.group == "roof" for each in ground.usable)
    steps: list[tuple[Track, int]] = [
        _from_the_sky(opening, ground, rules, has_roof) if opening else ("dry", 0),
        ("cut", max(0, cut_die + has_roof - rules.tables.cut_die_less)),
        ("dry", -ground.has("sprinklers")),
    ]
    return PitchWorn(ground.surface, tuple(step for step in steps if step[1]))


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


def _from_the_sky(
    opening: Weather, ground: GroundStatus, rules: Rules, has_roof: bool
) -> tuple[Track, int]:
    if opening.sky == "sunny":
        return "dry", opening.severity
    if opening.sky == "rainy":
        return "wet", opening.severity
    if opening.sky == "snowy":
        return "wet" if ground.has("undersoil-heating") else "icy", opening.severity
    return "dry", rules.tables.nice_dries_by * (opening.rolled_nice and not has_roof)
