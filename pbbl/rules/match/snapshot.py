"""Everything that a match depends on, as it stood when the match started."""

from pbbl.rules.kicking.pitch import Square
from pbbl.rules.season.terms import MatchKind, Terms, terms_of
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side, other
from pbbl.rules.stadiums.ground import Ground, value_in_team
from pbbl.rules.stadiums.venue import Venue, venue_of
from pbbl.rules.teams.roster import Roster, team_value, treasury_in_value
from pbbl.rules.values import Value

FORMAT_VERSION = 1


class Entrant(Value):
    """One team as it was when the match started."""

    name: str
    roster: Roster
    treasury: int
    ground: Ground
    last_kick_off: tuple[Square, Square] | None = None  # From and to, in an earlier match.
    building_fund: int = 0
    trophies: tuple[str, ...] = ()  # The keys of those that it holds.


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
    is_friendly: bool = False
    is_first_meeting: bool = False  # Of the season.
    competition: str | None = None  # Its key among the holders of rules.
    own_terms: Terms | None = None  # An older snapshot has none, and so has those of its kind.

    @property
    def terms(self) -> Terms:
        """The terms that the match is played on."""
        return self.own_terms or terms_of(self.kind, self.rules)

    @property
    def kind(self) -> MatchKind:
        """Whether it is a "league" match, a "playoff" or a "friendly"."""
        if self.is_playoff:
            return "playoff"
        return "friendly" if self.is_friendly else "league"

    def team(self, side: Side) -> Entrant:
        """Returns the team on that side."""
        return self.home if side == "home" else self.away

    def team_value(self, side: Side, *, petty_cash: int = 0) -> int:
        """Returns that side's team value, with that much moved from its treasury to petty cash."""
        team = self.team(side)
        upgrades = value_in_team(team.ground, self.rules)
        treasury = treasury_in_value(team.treasury - petty_cash, self.rules)
        return team_value(team.roster, upgrades=upgrades, treasury=treasury) + petty_cash

    def value_gap(self, side: Side) -> int:
        """Returns the gold by which that side is the underdog before petty cash, or 0."""
        return max(0, self.team_value(other(side)) - self.team_value(side))

    @property
    def venue(self) -> Venue:
        """The venue as it was at the start, before any collapse."""
        return venue_of(self.home.ground, self.away.ground, self.rules, neutral=self.neutral)
