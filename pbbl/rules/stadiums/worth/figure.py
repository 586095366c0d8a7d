"""One thing that can be expected of a ground, as a number."""

from typing import Literal

from pbbl.rules.money import K
from pbbl.rules.sides import Side
from pbbl.rules.values import Value
from pbbl.rules.words import percent

Unit = Literal["chance", "gold", "fans", "number"]
Topic = Literal["play", "weather", "safety", "crowd", "pitch", "upkeep"]  # The most telling first.
# Which way is good for the home team. "either" is a matter of taste, and None of no account.
Better = Literal["more", "less", "either"] | None


class Figure(Value, kw_only=True):
    """A chance or an average. Figures with one key are the same thing at different grounds."""

    key: str
    label: str
    value: float
    unit: Unit
    better: Better
    topic: Topic = "play"
    side: Side | None = None  # Whom it bears on, if not both teams.
    is_for_a_season: bool = False
    income: float = 0  # The gold that it adds in a season. A cost is below 0.
    windfall: float = 0  # The gold that it adds once, when it is bought.
    otherwise: float = 0  # Its value at a ground that does not list it.
    hides_gold: bool = False  # It is about gold that depends on play, and so is in no sum.

    def written(self, value: float) -> str:
        """Returns a value in this figure's unit, as finely as is worth reading."""
        match self.unit:
            case "chance":
                return percent(round(value, 9))
            case "gold":
                return f"{value / K:,.1f}".removesuffix(".0") + "k"
            case "fans":
                return f"{int(round(value, -2)):,}"
        return f"{value:.1f}".removesuffix(".0") if abs(value) >= 1 else f"{round(value, 2):g}"


class Change(Value):
    """A figure as it is, and as it would be."""

    figure: Figure
    before: float
    after: float

    def __str__(self) -> str:
        return f"{self.label}: {self.was} → {self.would_be}"

    @property
    def label(self) -> str:
        """The figure's label, with its period if that is a season."""
        if not self.figure.is_for_a_season:
            return self.figure.label
        return f"{self.figure.label.removesuffix(', on average')}, a season"

    @property
    def was(self) -> str:
        """The value before, for display."""
        return self.figure.written(self.before)

    @property
    def would_be(self) -> str:
        """The value after, for display."""
        return self.figure.written(self.after)

    @property
    def verdict(self) -> Literal["good", "bad", "either"] | None:
        """What the change is for the home team."""
        better = self.figure.better
        if better is None or better == "either":
            return better
        return "good" if (self.after > self.before) == (better == "more") else "bad"
