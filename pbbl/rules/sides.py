"""The two teams of a match."""

from typing import Literal

Side = Literal["home", "away"]
SIDES: tuple[Side, Side] = ("home", "away")


def other(side: Side) -> Side:
    return "away" if side == "home" else "home"


def side_named(name: str) -> Side:
    return "home" if name == "home" else "away"
