"""How a pitch wears, and what a worn one does."""

from pbbl.rules.dice import D6, Dice
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import TRACKS, Pitch, Survey, Track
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


def groundskeeper_dice(track: Track, ground: Survey, rules: Rules) -> Dice:
    if track == "cut" and ground.has("sand-surface"):
        return D6
    return Dice((rules.tables.groundskeeper_die,))


def after_a_match(
    ground: Survey, rules: Rules, *, opening: Weather, cut_die: int, tended: Track, tending_die: int
) -> tuple[Pitch, list[str]]:
    """The pitch after a home match, with a reason for each step. `opening` is as sheltered."""
    pitch, reasons = ground.pitch, []
    if not rules.pitch_condition:
        return pitch, []
    has_roof = any(each.upgrade.group == "roof" for each in ground.usable)
    steps = [
        _from_the_sky(opening, ground, rules, has_roof),
        ("cut", max(0, cut_die + has_roof - rules.tables.cut_die_less), "the match"),
        ("dry", -ground.has("sprinklers"), "the Sprinklers"),
        (tended, -tending_die, "the groundskeeper"),
    ]
    for track, step, cause in steps:
        moved = ground.holding(pitch.but(**{track: pitch.level(track) + step}))
        if moved != pitch:
            reasons.append(
                f"{track.capitalize()} {pitch.level(track)} to {moved.level(track)}: {cause}"
            )
        pitch = moved
    return pitch, reasons


def _from_the_sky(
    opening: Weather, ground: Survey, rules: Rules, has_roof: bool
) -> tuple[Track, int, str]:
    if opening.sky == "sunny":
        return "dry", opening.severity, "the sun"
    if opening.sky == "rainy":
        return "wet", opening.severity, "the rain"
    if opening.sky == "snowy":
        return "wet" if ground.has("undersoil-heating") else "icy", opening.severity, "the snow"
    return "dry", rules.tables.nice_dries_by * (opening.rolled_nice and not has_roof), "a nice day"
