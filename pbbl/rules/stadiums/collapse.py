"""Stands that fall down."""

from fractions import Fraction
from typing import Literal

from pbbl.rules.money import K, share_of
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus
from pbbl.rules.stadiums.tables import look_up

REPAIR = 20 * K
HURRICANE_TOUCHDOWNS = 6
HOME_FANS_FALL_ON = 7


def in_a_hurricane(status: GroundStatus, rules: Rules) -> dict[PieceStatus, int]:
    """Returns the pieces that a Hurricane can bring down, each with the cost of its repair."""
    at_risk = (each for each in status.usable if each.upgrade.falls_in_a_hurricane(rules))
    return {each: share_of(each.worth, Fraction(1, 3)) for each in at_risk}


def collapses_on(touchdowns: int, rules: Rules) -> int:
    """Returns the highest 2D6 that brings a stand down after that many touchdowns."""
    return look_up(rules.tables.collapse, touchdowns)


def whose_fans_fell(total: int) -> Literal["home", "away"]:
    """Returns the side whose fans were on a fallen stand, by that 2D6."""
    return "home" if total <= HOME_FANS_FALL_ON else "away"
