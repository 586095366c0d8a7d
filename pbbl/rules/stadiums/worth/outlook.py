"""What the figures rest on: a team, its likely visitors, and how matches go in its league."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import advice, weather
from pbbl.rules.stadiums.ground import Ground, GroundStatus, ground_status
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.weather import Weather
from pbbl.rules.stadiums.worth.figure import Figure
from pbbl.rules.teams.roster import Roster
from pbbl.rules.values import Value

HALVES = 2
FEWEST_OWN_SAMPLES = 8
USUAL_HOME_MATCHES = 5


class Visitor(Value):
    """A team that may come to play."""

    race: str
    fan_factor: int
    team_value: int = 0
    ground: Ground = Ground()
    secret_weapons: tuple[str, ...] = ()  # The position of each player who has one.


class Sample(Value):
    """How one match went: each side's figures, under the names that house rules use."""

    home: Mapping[str, int]
    away: Mapping[str, int]

    def count(self, figure: str) -> int:
        """Returns both sides' figures together."""
        return self.home.get(figure, 0) + self.away.get(figure, 0)

    @property
    def kick_offs(self) -> int:
        """One for each half, and one after each score."""
        return HALVES + self.count("touchdowns") + self.count("field_goals")


def _usual(*, touchdowns: tuple[int, int], casualties: tuple[int, int]) -> Sample:
    home, away = (
        {"touchdowns": scored, "field_goals": 0, "casualties": hurt}
        for scored, hurt in zip(touchdowns, casualties, strict=True)
    )
    return Sample(home, away)


# For a league with too few results of its own. They are this project's guess.
USUAL_SAMPLES = (
    _usual(touchdowns=(2, 1), casualties=(2, 1)),
    _usual(touchdowns=(1, 2), casualties=(1, 2)),
    _usual(touchdowns=(1, 1), casualties=(2, 2)),
    _usual(touchdowns=(2, 2), casualties=(1, 1)),
)


@dataclass(frozen=True, kw_only=True)
class Circumstances:
    """All that a team's figures depend on, but for its ground."""

    rules: Rules
    roster: Roster
    visitors: tuple[Visitor, ...]
    team_value: int = 0
    home_matches: int = USUAL_HOME_MATCHES  # In a season.
    own_samples: tuple[Sample, ...] = ()  # The league's latest matches.

    @property
    def has_own_samples(self) -> bool:
        """Whether the league has played enough to stand for its own future."""
        return len(self.own_samples) >= FEWEST_OWN_SAMPLES

    @property
    def samples(self) -> tuple[Sample, ...]:
        """The matches that those to come are taken to be like."""
        return self.own_samples if self.has_own_samples else USUAL_SAMPLES

    @cached_property
    def kick_offs(self) -> float:
        """How many a match has, on average."""
        return sum(each.kick_offs for each in self.samples) / len(self.samples)

    @cached_property
    def scorings(self) -> dict[tuple[int, int], float]:
        """The chance of each count of touchdowns and of field goals in a match."""
        counts = Counter((e.count("touchdowns"), e.count("field_goals")) for e in self.samples)
        return {scoring: count / len(self.samples) for scoring, count in counts.items()}

    @cached_property
    def crowds(self) -> dict[int, float]:
        """The chance of each number of fans who come, whether or not they get in."""
        theirs = [each.fan_factor for each in self.visitors]
        exact = advice.crowds(self.roster.fan_factor, theirs, self.rules)
        return {size: float(chance) for size, chance in exact.items()}

    @cached_property
    def counted_rules(self) -> dict[object, list[Figure]]:
        """The figures of invented upgrades' rules, kept here as they are worked out."""
        return {}

    @cached_property
    def visitors_grounds(self) -> list[GroundStatus]:
        """The ground of each visitor."""
        return [ground_status(each.ground, self.rules) for each in self.visitors]


@dataclass(frozen=True)
class Outlook:
    """One ground in those circumstances."""

    circumstances: Circumstances
    ground: GroundStatus

    @property
    def rules(self) -> Rules:
        """The league's settings."""
        return self.circumstances.rules

    @cached_property
    def venue(self) -> Venue:
        """The ground as the venue of a home match."""
        return Venue(self.rules, self.ground)

    @cached_property
    def skies(self) -> dict[Weather, float]:
        """The chance of each weather at the pitch."""
        return weather.chances(self.venue)

    @cached_property
    def weather(self) -> dict[str, float]:
        """The chance of each weather, by the key of what it plays as."""
        return weather.as_played(self.skies, self.rules)

    def in_a_season(self, in_a_match: float) -> float:
        """Returns what so much in each home match comes to in a season."""
        return in_a_match * self.circumstances.home_matches
