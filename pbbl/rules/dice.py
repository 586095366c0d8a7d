"""What is to be rolled, and what came up. Nothing here rolls."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pbbl.rules.values import Value


class Roll(Value):
    """The result of a roll, and whether the site or a coach made it."""

    total: int
    faces: tuple[int, ...] = ()  # Empty when a coach gave only the total.
    by_server: bool = False

    def __str__(self) -> str:
        return f"{self.total}, {self._source}"

    @property
    def by_faces(self) -> str:
        """The faces and their source, such as "3 and 4, rolled here"."""
        return f"{' and '.join(map(str, self.faces))}, {self._source}"

    @property
    def with_faces(self) -> str:
        """The source, and the faces if there are several, to show beside the total."""
        return self.by_faces if len(self.faces) > 1 else self._source

    @property
    def _source(self) -> str:
        return "rolled here" if self.by_server else "from the table"


class Dice(Value):
    """The dice of one roll, as the sides of each. With `tens_and_units` they make a D68."""

    sides: tuple[int, ...]
    tens_and_units: bool = False

    def __str__(self) -> str:
        return self.notation

    @property
    def notation(self) -> str:
        """The short name, such as "2D6". Stored prompt keys hold it, so it never changes."""
        if self.tens_and_units:
            return "D{}{}".format(*self.sides)
        if len(self.sides) > 1:
            return f"{len(self.sides)}D{self.sides[0]}"
        return f"D{self.sides[0]}"

    @property
    def totals(self) -> Sequence[int]:
        """Every total that these dice can give, lowest first."""
        if self.tens_and_units:
            tens = range(1, self.sides[0] + 1)
            units = range(1, self.sides[1] + 1)
            return [10 * ten + unit for ten in tens for unit in units]
        return range(len(self.sides), sum(self.sides) + 1)

    @property
    def span(self) -> str:
        """The possible totals in words, such as "2 to 12"."""
        if self.tens_and_units:
            return "1–{} for the tens and 1–{} for the units".format(*self.sides)
        return f"{self.totals[0]} to {self.totals[-1]}"

    def nearest(self, total: int) -> int:
        """Returns a modified total as a table for these dice reads it."""
        return max(self.totals[0], min(self.totals[-1], total))

    def total_of(self, faces: Sequence[int]) -> int:
        """Returns the total that these faces make."""
        return 10 * faces[0] + faces[1] if self.tens_and_units else sum(faces)


@lru_cache(maxsize=256)
def ways_to_roll(dice: Dice) -> dict[int, int]:
    """Returns, for each sum of the dice, how many ways there are to roll it."""
    if not dice.sides:
        return {0: 1}
    *others, sides = dice.sides
    ways: Counter[int] = Counter()
    for total, count in ways_to_roll(Dice(tuple(others))).items():
        for face in range(1, sides + 1):
            ways[total + face] += count
    return dict(ways)


@lru_cache(maxsize=128)
def chances_of(dice: Dice) -> dict[int, float]:
    """Returns the chance of each sum of the dice."""
    ways = ways_to_roll(dice)
    in_all = sum(ways.values())
    return {total: count / in_all for total, count in ways.items()}


@lru_cache(maxsize=128)
def chance_of_at_least(target: int, dice: Dice) -> float:
    """Returns the chance that the dice sum to the target or more."""
    return sum(chance for total, chance in chances_of(dice).items() if total >= target)


def d6s(count: int) -> Dice:
    """Returns that many six-sided dice."""
    return Dice((6,) * count)


D3 = Dice((3,))
D6 = d6s(1)
TWO_D6 = d6s(2)
D68 = Dice((6, 8), tens_and_units=True)
