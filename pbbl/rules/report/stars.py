"""The star of a match: whoever did most in it. An MVP is drawn by lot, and does not count."""

from pbbl.rules.match.settlement import Performance, Settlement
from pbbl.rules.sides import SIDES, Side

_WEIGHTS = {"touchdown": 3, "field_goal": 3, "casualty": 2, "interception": 2, "completion": 1}


def merit(performance: Performance) -> int:
    """Returns how much a player did, on one scale for every league."""
    return sum(_WEIGHTS.get(deed, 0) * count for deed, count in performance.deeds.items())


def star_of(match: Settlement) -> tuple[Side, Performance] | None:
    """Returns the star and his side, or None if nobody did anything. A winner takes a tie."""
    everyone = [(side, each) for side in SIDES for each in match.side(side).performances]
    doers = [(side, each) for side, each in everyone if merit(each)]
    return max(doers, key=lambda pair: (merit(pair[1]), pair[0] == match.winner), default=None)
