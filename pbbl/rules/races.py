"""The races and their positions, as the unmodified game has them."""

from collections.abc import Collection

from pbbl.rules.values import Value, data_file


class Position(Value):
    """A kind of player. `normal` and `double` hold a letter for each skill category."""

    key: str
    name: str
    max: int
    cost: int
    ma: int
    st: int
    ag: int
    av: int
    skills: tuple[str, ...]
    normal: str
    double: str


class Race(Value):
    """A kind of team: its positions, its staff and the price of its re-rolls."""

    key: str
    name: str
    reroll_cost: int
    apothecary: bool
    necromancer: bool
    line_positions: tuple[str, ...]
    positions: tuple[Position, ...]
    starting_gold: int | None = None  # In place of the league's.
    stars: tuple[str, ...] = ()  # The keys of stars who play for it, beside those who name it.
    closed_positions: tuple[str, ...] = ()  # Keys. Those who play there stay.

    def __str__(self) -> str:
        return self.name

    @property
    def open_positions(self) -> tuple[Position, ...]:
        """The positions that can be hired."""
        return tuple(each for each in self.positions if each.key not in self.closed_positions)

    def position(self, key: str) -> Position | None:
        """Returns its position with that key, as it is today, or None."""
        return next((each for each in self.positions if each.key == key), None)

    def is_among(self, races: Collection[str]) -> bool:
        """Whether a list of races has it, by its key, its name, or the name that it began with."""
        core = RACES.get(self.key, self)
        return any(each in races for each in (self.key, self.name, core.name))

    @property
    def line(self) -> tuple[Position, ...]:
        """The positions that supply journeymen and Kickers."""
        return tuple(each for each in self.positions if each.name in self.line_positions)


class _RosterData(Value):
    races: tuple[Race, ...]
    staff_costs: dict[str, int]
    skill_categories: dict[str, str]
    skills: dict[str, tuple[str, ...]]
    skill_conflicts: tuple[tuple[str, str], ...]


ROSTER_DATA = data_file("rosters.json", _RosterData)
RACES: dict[str, Race] = {race.key: race for race in ROSTER_DATA.races}
