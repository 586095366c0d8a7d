"""The results of the kick-off table."""

from enum import StrEnum


class KickOff(StrEnum):
    """A result of the kick-off table. Stored prompt keys hold its value, so it never changes."""

    GET_THE_REF = "Get the Ref"
    RIOT = "Riot"
    PERFECT_DEFENCE = "Perfect Defence"
    HIGH_KICK = "High Kick"
    CHEERING_FANS = "Cheering Fans"
    CHANGING_WEATHER = "Changing Weather"
    BRILLIANT_COACHING = "Brilliant Coaching"
    QUICK_SNAP = "Quick Snap"
    BLITZ = "Blitz"
    THROW_A_ROCK = "Throw a Rock"
    PITCH_INVASION = "Pitch Invasion"


USES_THE_FANS = (
    KickOff.CHEERING_FANS,
    KickOff.BRILLIANT_COACHING,
    KickOff.THROW_A_ROCK,
    KickOff.PITCH_INVASION,
)
