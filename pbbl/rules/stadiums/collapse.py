"""Stands that fall down."""

from typing import Literal

from pbbl.rules.money import K
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Standing, Survey
from pbbl.rules.stadiums.tables import look_up
from pbbl.rules.stadiums.upgrades import NOT_SO_GRANDSTAND

REPAIR = 20 * K


def rickety(surveyed: Survey) -> list[Standing]:
    """The pieces that roll after a touchdown."""
    return [each for each in surveyed.usable if each.upgrade.key == NOT_SO_GRANDSTAND]


def collapses_on(touchdowns: int, rules: Rules) -> int:
    """The highest 2D6 that brings a stand down."""
    return look_up(rules.tables.collapse, touchdowns)


def whose_fans_fell(total: int) -> Literal["home", "away"]:
    return "home" if total <= 7 else "away"
