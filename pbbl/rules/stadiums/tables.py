"""The tables that the stadium text needs and does not give. The defaults are this project's."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Generic, Literal, TypeVar

from msgspec import Meta

from pbbl.rules.values import Value

T = TypeVar("T")

Sky = Literal["nice", "sunny", "windy", "foggy", "rainy", "snowy"]
Severity = Annotated[int, Meta(ge=1, le=12)]


class Band(Value, Generic[T]):
    """One row of a table. An end that is None is open."""

    low: int | None
    high: int | None
    result: T

    def holds(self, number: int) -> bool:
        """Whether the number falls in this row."""
        if self.low is not None and number < self.low:
            return False
        return self.high is None or number <= self.high

    @property
    def span(self) -> str:
        """The row's numbers in words, such as "3–4" or "6+"."""
        if self.low is None:
            return "Any" if self.high is None else f"{self.high} or less"
        if self.high is None:
            return f"{self.low}+"
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


def look_up(table: Sequence[Band[T]], number: int) -> T:
    """Returns the result of the row that holds the number."""
    return next(band.result for band in table if band.holds(number))


def coverage_problem(table: Sequence[Band[T]], least: int | None, most: int | None) -> str:
    """Returns why the table lacks exactly one row for each number in the range, or ""."""
    if not table:
        return "A table needs at least one row."
    for band in table:
        if band.low is not None and band.high is not None and band.low > band.high:
            return f"The row {band.span} runs backwards."
    rows = in_order(table)
    for before, after in pairwise(rows):
        if before.high is None or after.low is None or after.low <= before.high:
            return f"The rows {before.span} and {after.span} overlap."
        if after.low > before.high + 1:
            return f"There is a gap: no row covers {before.high + 1}."
    first = rows[0].low
    last = rows[-1].high
    if first is not None and (least is None or first > least):
        return f"There is a gap: no row covers {first - 1}."
    if last is not None and (most is None or last < most):
        return f"There is a gap: no row covers {last + 1}."
    return ""


def in_order(table: Sequence[Band[T]]) -> tuple[Band[T], ...]:
    """Returns the table's rows, lowest first."""
    return tuple(sorted(table, key=lambda band: (band.low is not None, band.low or 0)))


class Forecast(Value):
    """A kind of weather, whose severity is `base` plus a die of `sides`, if it has any."""

    sky: Sky
    base: int = 0
    sides: int = 0

    @property
    def severity(self) -> str:
        """How its severity is rolled, such as "3 + D3"."""
        parts = []
        if self.base:
            parts.append(str(self.base))
        if self.sides:
            parts.append(f"D{self.sides}")
        return " + ".join(parts) or "0"

    def __str__(self) -> str:
        if self.sky == "nice":
            return "Nice"
        return f"{self.sky.capitalize()}, severity {self.severity}"


class Tables(Value):
    """The tables and thresholds of the stadium rules, which a league can edit."""

    # Touchdowns so far: a stand collapses on this 2D6 or less.
    collapse: tuple[Band[int], ...] = (
        Band(1, 2, 2),
        Band(3, 4, 3),
        Band(5, 5, 4),
        Band(6, None, 5),
    )
    # 2D6 less age: the share of the list price to pay.
    maintenance: tuple[Band[str], ...] = (
        Band(None, 0, "1/3"),
        Band(1, 3, "1/5"),
        Band(4, 6, "1/10"),
        Band(7, None, "0"),
    )
    weather: tuple[Band[Forecast], ...] = (
        Band(2, 2, Forecast("sunny", 3, 3)),
        Band(3, 3, Forecast("sunny", 0, 3)),
        Band(4, 4, Forecast("windy", 0, 6)),
        Band(5, 5, Forecast("foggy", 0, 6)),
        Band(6, 9, Forecast("nice")),
        Band(10, 10, Forecast("windy", 0, 6)),
        Band(11, 11, Forecast("rainy", 0, 6)),
        Band(12, 12, Forecast("snowy", 3, 3)),
    )
    heat_from: Severity = 4
    hurricane_from: Severity = 6
    fog_from: Severity = 4
    blizzard_from: Severity = 4

    bites_at: Annotated[int, Meta(ge=1, le=10)] = 7
    nice_dries_by: Annotated[int, Meta(ge=0, le=10)] = 1
    cut_die_less: Annotated[int, Meta(ge=0, le=7)] = 2
    groundskeeper_die: Annotated[int, Meta(ge=2, le=8)] = 3

    reroll_bill_on: Annotated[int, Meta(ge=0, le=6)] = 2


# The least and the most that each table can be asked for.
RANGES: dict[str, tuple[int | None, int | None]] = {
    "collapse": (1, None),
    "maintenance": (None, 11),
    "weather": (2, 12),
}
