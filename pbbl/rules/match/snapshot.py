"""Everything that a match depends on, as it stood when the match started."""

from pbbl.rules.kicking.pitch import Square
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.stadiums.ground import Ground, value_in_team
from pbbl.rules.stadiums.venue import Venue, venue_of
from pbbl.rules.teams.roster import Roster, team_value
from pbbl.rules.values import Value

FORMAT_VERSION = 1


class Entrant(Value):
    """One team as it was when the match started."""

    name: str
    roster: Roster
    treasury: int
    ground: Ground
    last_kick_off: tuple[Square, Square] | None = None  # From and to, in an earlier match.


class Snapshot(Value):
    """The rules and both teams, frozen at the start so that the log always reads the same."""

    id: str
    rules: Rules
    home: Entrant
    away: Entrant
    neutral: bool = False
    is_playoff: bool = False
    last_edges: dict[int, str] = {}  # Where the stands were last nominated, by piece number.
    version: int = FORMAT_VERSION

    def team(self, side: Side) -> Entrant:
        """Returns the team on that side."""
        return self.home if side == "home" else self.away

    def team_value(self, side: Side) -> int:
        """Returns that side's team value, before any petty cash."""
        team = self.team(side)
        return team_value(team.roster, upgrades=value_in_team(team.ground, self.rules))

    @property
    def venue(self) -> Venue:
        """The venue as it was at the start, before any collapse."""
        return venue_of(self.home.ground, self.away.ground, self.rules, neutral=self.neutral)
