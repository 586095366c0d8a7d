"""The tables that the stadium text needs and does not give. The defaults are this project's."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from pbbl.rules.values import Value

T = TypeVar("T")


class Band(Value, Generic[T]):
    """One row of a table. An end that is None is open."""

    low: int | None
    high: int | None
    result: T

    def holds(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (
            self.high is None or number <= self.high
        )


def look_up(table: Sequence[Band[T]], number: int) -> T:
    return next(band.result for band in table if band.holds(number))


class Tables(Value):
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
    # A re-roll must be paid for again on this D6 or less.
    reroll_bill_on: int = 2
