"""Awards and records, of a season or of all time."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from django.db.models import Avg, Count, QuerySet, Sum, Window

from kicking.models import Kick
from matches.models import Appearance, Competition, Result, Revision
from pbbl.leagues.models import League
from pbbl.rules.words import counted
from pbbl.site.statistics import tables
from pbbl.site.statistics.tables import Period, Subject, team_results, within
from pbbl.teams.models import Team

MOST_SHARING = 3

_OF_PLAYERS = {
    "spp": ("Player of the season", "Most career points", "SPP", "SPP"),
    "touchdowns": ("Top scorer", "Most career touchdowns", "touchdown", ""),
    "field_goals": ("The Golden Boot", "Most career field goals", "field goal", ""),
    "casualties": ("The Bone-breaker", "Most career casualties", "casualty", "casualties"),
    "completions": ("Best passer", "Most career completions", "completion", ""),
}
_OF_A_MATCH = {
    "margin": ("Biggest win", "clear", "clear"),
    "points": ("Highest-scoring match", "scored", "scored"),
    "casualties": ("Bloodiest match", "casualty", "casualties"),
    "field_goal": ("Longest field goal", "square"),
    "gate": ("Biggest gate", "fan"),
}
_IN_ONE_MATCH = {
    "touchdowns": ("Most touchdowns in a match", "touchdown"),
    "casualties": ("Most casualties in a match", "casualty", "casualties"),
}


@dataclass(frozen=True)
class Honour:
    title: str
    figure: str
    holders: list[Subject]
    others: int = 0  # Who share it, beyond those named.


def _best(figures: Mapping[int, int]) -> tuple[int, list[int]]:
    most = max(figures.values(), default=0)
    return most, sorted(who for who, figure in figures.items() if most and figure == most)


class Honours:
    def __init__(self, league: League, period: Period = None) -> None:
        self.league = league
        self.period = period

    def awards(self) -> list[Honour]:
        """Returns the best players and teams. An award is shared on a tie."""
        sides = team_results(self.league, self.period).values_list("team")
        sums = list(sides.annotate(Sum("scored"), hurt=Sum("casualties", default=0)))
        scored = {team: figure for team, figure, _ in sums}
        casualties = {team: figure for team, _, figure in sums}
        at_home = self._results().filter(fixture__neutral=False, gate__isnull=False)
        gates = at_home.values_list("fixture__home").annotate(Avg("gate"))
        crowds = {team: round(gate) for team, gate in gates}
        return [
            *self._of_players(),
            *self._of_teams("Best attack", scored, "scored", "scored"),
            *self._of_teams("Roughest team", casualties, "casualty", "casualties"),
            *self._of_teams("Best supported", crowds, "a home match", "a home match"),
        ]

    def records(self) -> list[Honour]:
        """Returns the records. One that was set in a match stays with the first to set it."""
        outcomes = defaultdict(list)
        sides = team_results(self.league, self.period).order_by("result__at", "result")
        for team, outcome in sides.values_list("team", "outcome"):
            outcomes[team].append(outcome)
        runs = {
            team: max((len(list(run)) for o, run in groupby(form) if o == "win"), default=0)
            for team, form in outcomes.items()
        }
        return [
            *self._of_matches(),
            *self._in_one_match(),
            *self._of_teams("Longest winning run", runs, "match", "matches"),
            *(() if self.period else self._of_players()),
        ]

    @cached_property
    def teams(self) -> dict[int, Team]:
        return self.league.teams.defer("story").in_bulk()

    def _results(self) -> QuerySet[Result]:
        played = Result.objects.without_forfeits()
        if isinstance(self.period, Competition):
            return played.filter(fixture__stage__competition=self.period)
        if self.period:
            return played.filter(fixture__season=self.period)
        return played.filter(fixture__season__league=self.league)

    def _of_teams(self, title: str, figures: Mapping[int, int], *unit: str) -> Iterator[Honour]:
        most, ids = _best(figures)
        if ids:
            holders = [tables.team_subject(self.league, self.teams[each]) for each in ids]
            yield Honour(
                title, counted(most, *unit), holders[:MOST_SHARING], others=len(ids[MOST_SHARING:])
            )

    def _of_players(self) -> Iterator[Honour]:
        totals = tables.TABLES["players"].totals(self.league, self.period)
        careers = list(totals.values("who", *(f"n_{key}" for key in _OF_PLAYERS)))
        bests = {
            key: _best({each["who"]: each[f"n_{key}"] for each in careers}) for key in _OF_PLAYERS
        }
        named = tables.players(
            self.league, [e for _, ids in bests.values() for e in ids[:MOST_SHARING]]
        )
        for key, (award, record, *unit) in _OF_PLAYERS.items():
            most, ids = bests[key]
            if holders := [named[each] for each in ids[:MOST_SHARING]]:
                title = award if self.period else record
                yield Honour(title, counted(most, *unit), holders, others=len(ids[MOST_SHARING:]))

    def _of_matches(self) -> Iterator[Honour]:
        rows = list(self._results().order_by("at", "id").values_list("id", *_OF_A_MATCH))
        found = {}
        for column, key in enumerate(_OF_A_MATCH, start=1):
            if most := max((row[column] or 0 for row in rows), default=0):
                found[key] = most, [row[0] for row in rows if row[column] == most]
        results = Result.objects.select_related("fixture__home", "fixture__away", "fixture__season")
        firsts = results.in_bulk([equals[0] for _, equals in found.values()])
        for key, (most, equals) in found.items():
            title, *unit = _OF_A_MATCH[key]
            best = firsts[equals[0]]
            holder = self._kicker_in(best) if key == "field_goal" else None
            link = self.league.url("match", best.fixture_id)
            match = Subject(best.scoreline, str(best.fixture.season), link)
            yield Honour(title, counted(most, *unit), [holder or match], others=len(equals) - 1)

    def _kicker_in(self, result: Result) -> Subject | None:
        """Returns who kicked the match's longest goal. A player hired for the day is not known."""
        its_act = Revision.objects.filter(result=result).values("act")
        goals = Kick.objects.filter(act__in=its_act, outcome="goal", squares=result.field_goal)
        longest = goals.select_related("player").first()
        if longest is None:
            return None
        kicker = longest.player
        return self._player_in_a_match(kicker.name, kicker.team_id, result.fixture_id)

    def _player_in_a_match(self, name: str, team_id: int, fixture_id: int) -> Subject:
        team = self.teams[team_id]
        link = self.league.url("match", fixture_id)
        return Subject(name, detail=team.name, url=link, team=team)

    def _in_one_match(self) -> Iterator[Honour]:
        played = Appearance.objects.filter(within(self.league, self.period))
        whose = "player__name", "player__team", "result__fixture"
        for key, (title, *unit) in _IN_ONE_MATCH.items():
            feats = played.filter(**{f"{key}__gt": 0}).order_by(f"-{key}", "result__at", "id")
            equals = Window(Count("id"), partition_by=key)
            first = feats.values_list(key, equals, *whose)[:1]
            for figure, count, name, team_id, fixture_id in first:
                holder = self._player_in_a_match(name, team_id, fixture_id)
                yield Honour(title, counted(figure, *unit), [holder], others=count - 1)
