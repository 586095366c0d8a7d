"""Finding each line its teams and its fixture."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from zoneinfo import ZoneInfo

from matches.models import Fixture
from pbbl.competition.past_results.dates import dates_of
from pbbl.competition.past_results.reading import Line
from pbbl.leagues.acts import digest
from pbbl.leagues.models import League, Season
from pbbl.leagues.sheets.previews import Interview
from pbbl.leagues.sheets.tables import plain
from pbbl.teams.models import Team


@dataclass(frozen=True)
class Placed:
    line: Line
    home: Team
    away: Team
    day: date | None
    fixture: Fixture | None = None  # None in open play, where one is made for it.
    is_known: bool = False
    problem: str = ""

    @property
    def is_swapped(self) -> bool:
        return self.fixture is not None and self.fixture.home_id != self.home.pk


def place(
    lines: Sequence[Line], season: Season, league: League, interview: Interview
) -> list[Placed]:
    entries = season.entries.select_related("team").defer("team__story").order_by("team__name")
    teams = [entry.team for entry in entries]
    firsts = {name: line.row for line in reversed(lines) for name in (line.away, line.home)}
    named = {name: _team(name, row, teams, interview) for name, row in reversed(firsts.items())}
    days = dates_of(lines, league.today(), interview)
    if interview.open:
        return []
    finder = _Finder(season, ZoneInfo(league.time_zone))
    return [
        finder.place(Placed(line, home, away, days.get(line.row)))
        for line in lines
        if (home := named[line.home]) and (away := named[line.away])
    ]


def _team(name: str, row: int, teams: list[Team], interview: Interview) -> Team | None:
    fitting = [team for team in teams if team.name.casefold() == name.casefold()]
    fitting = fitting or [team for team in teams if plain(team.name) == plain(name)]
    if len(fitting) == 1:
        return fitting[0]
    options = {str(team.pk): team.name for team in teams} | {"skip": "Leave its matches out"}
    text = f"Row {row}: which team of this season is “{name[:40]}”?"
    likeliest = next((team.name for team in teams if plain(name) in plain(team.name)), name)
    answer = interview.choose(f"team-{digest(name)}", text, options, likeliest)
    return next((team for team in teams if str(team.pk) == answer), None)


class _Finder:
    def __init__(self, season: Season, zone: ZoneInfo) -> None:
        self.season, self.zone, self.taken = season, zone, set[int]()
        self.meetings: dict[tuple[int, int], list[Fixture]] = defaultdict(list)
        fixtures = season.fixtures.filter(kind=Fixture.Kind.LEAGUE).exclude(status="cancelled")
        for each in (
            fixtures.select_related("result").defer("result__report").order_by("round", "id")
        ):
            self.meetings[each.home_id, each.away_id].append(each)

    def place(self, wanted: Placed) -> Placed:
        home, away, in_round = wanted.home, wanted.away, wanted.line.round
        if home == away:
            return replace(wanted, problem=f"{home} cannot play themselves.")
        # Where they meet only once, the draw may have given the other team the home match.
        meetings = self.meetings[home.pk, away.pk]
        if not meetings and not self.season.is_open_play:
            meetings = self.meetings[away.pk, home.pk]
        free = sorted(
            (f for f in meetings if f.pk not in self.taken), key=lambda f: f.round != in_round
        )
        known = next((each for each in free if self._is_the_same(each, wanted)), None)
        if fixture := known or next((each for each in free if each.status == "open"), None):
            self.taken.add(fixture.pk)
            return replace(wanted, fixture=fixture, is_known=bool(known))
        if self.season.is_open_play:
            return wanted
        problem = "is being played or has another result" if meetings else "is not a fixture"
        return replace(wanted, problem=f"{home} v {away} {problem} in {self.season}.")

    def _is_the_same(self, fixture: Fixture, wanted: Placed) -> bool:
        if fixture.status != Fixture.Status.PLAYED or fixture.home_id != wanted.home.pk:
            return False
        result = fixture.result
        is_that_day = wanted.day in (None, result.at.astimezone(self.zone).date())
        # Two teams may meet again and again in open play, and only there.
        return (result.home_score, result.away_score) == wanted.line.score and (
            is_that_day or not self.season.is_open_play
        )
