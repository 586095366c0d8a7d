"""The rows of a league's past: results, lines of final tables, and titles."""

import re

from pbbl.core.limits import NAME_LENGTH
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.tables import synonyms, whole_number
from pbbl.moving_in.importing import Cells
from pbbl.moving_in.names import PlayerName, TeamName, key_of
from pbbl.rules.season.stages import USUAL_NAME
from pbbl.rules.values import Value

MOST_SEASON = 9_998

HEADINGS = synonyms(
    season="Season, Year, Season no, Season number",
    competition="Competition, Tournament, Trophy, Event",
    division="Division, Group, Conference",
)


class Occasion(Value):
    """A competition of a past season."""

    season: int
    name: str

    def __str__(self) -> str:
        return f"Season {self.season}, {self.name}"

    @property
    def identity(self) -> tuple[int, str]:
        return self.season, key_of(self.name)


class PastResult(Value):
    occasion: Occasion
    teams: tuple[TeamName, TeamName]
    score: tuple[int, int]
    casualties: tuple[int | None, int | None]
    deaths: tuple[int | None, int | None]
    gate: int | None
    day: str  # As 2027-03-31, or empty.
    round: int | None
    title: str  # Of a knock-out's round. A match of a table has none.
    is_friendly: bool
    division: str
    scorers: tuple[list[PlayerName], list[PlayerName]]  # One name for each touchdown.
    winner: int | None  # 0 for the home team, or 1.


class PastPlace(Value):
    occasion: Occasion
    team: TeamName
    division: str
    place: int
    figures: dict[str, int]  # By the fields of a table's row. What is not known is absent.


class PastTitle(Value):
    occasion: Occasion
    champion: TeamName
    runner_up: TeamName | None


def occasion_in(cells: Cells) -> Occasion:
    """Reads "3", "Season 3" and "2019/20". With no competition named, it is the league."""
    written = cells.needed("season")
    number = re.sub(r"^\D{0,10}(?=\d)|(?<=\d) ?[/–-] ?\d{2,4}$", "", written[:60])
    season = whole_number(number, f"Row {cells.number}: the season", MOST_SEASON)
    if not season:
        raise Unreadable(f"Row {cells.number} has no season. They count from 1.")
    return Occasion(season, cells["competition"][:NAME_LENGTH] or USUAL_NAME)
