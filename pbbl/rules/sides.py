"""The two teams of a match."""

from typing import Literal

Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")


def other(side: Side) -> Side:
    """Returns the opposing side."""
    return "away" if side == "home" else "home"


def side_named(name: str) -> Side:
    """Returns a string as a `Side`. Anything but "home" is "away"."""
    return "home" if name == "home" else "away"
