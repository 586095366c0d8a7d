"""The races and their positions, as the unmodified game has them."""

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
RACES = {race.key: race for race in ROSTER_DATA.races}
