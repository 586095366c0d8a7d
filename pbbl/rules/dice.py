"""What is to be rolled, and what came up. Nothing here rolls."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pbbl.rules.values import Value


class Roll(Value):
    total: int
    faces: tuple[int, ...] = ()  # Empty when a coach gave only the total.
    by_server: bool = False

    def __str__(self) -> str:
        return f"{self.total}, {self._source}"

    @property
    def by_faces(self) -> str:
        return f"{' and '.join(map(str, self.faces))}, {self._source}"

    @property
    def with_faces(self) -> str:
        """For a line that gives the total already."""
        return self.by_faces if len(self.faces) > 1 else self._source

    @property
    def _source(self) -> str:
        return "rolled here" if self.by_server else "from the table"


class Dice(Value):
    sides: tuple[int, ...]
    tens_and_units: bool = False

    def __str__(self) -> str:
        return self.notation

    @property
    def notation(self) -> str:
        """Such as 2D6. The keys of stored answers hold it, so it never changes."""
        if self.tens_and_units:
            return "D{}{}".format(*self.sides)
        return f"{len(self.sides) if len(self.sides) > 1 else ''}D{self.sides[0]}"

    @property
    def totals(self) -> Sequence[int]:
        if self.tens_and_units:
            tens, units = (range(1, sides + 1) for sides in self.sides)
            return [10 * ten + unit for ten in tens for unit in units]
        return range(len(self.sides), sum(self.sides) + 1)

    @property
    def span(self) -> str:
        if self.tens_and_units:
            return "1–{} for the tens and 1–{} for the units".format(*self.sides)
        return f"{self.totals[0]} to {self.totals[-1]}"

    def total_of(self, faces: Sequence[int]) -> int:
        return 10 * faces[0] + faces[1] if self.tens_and_units else sum(faces)


@lru_cache(maxsize=128)
def ways_to_roll(dice: Dice) -> dict[int, int]:
    """For each total."""
    ways = {0: 1}
    for sides in dice.sides:
        more: Counter[int] = Counter()
        for total, count in ways.items():
            for face in range(1, sides + 1):
                more[total + face] += count
        ways = dict(more)
    return ways


def d6s(count: int) -> Dice:
    return Dice((6,) * count)


D3 = Dice((3,))
D6 = d6s(1)
TWO_D6 = d6s(2)
D68 = Dice((6, 8), tens_and_units=True)
