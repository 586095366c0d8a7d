"""A coach's page: his teams, record, rivals and trophies."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property

from matches.models import Competition, Fixture, TeamResult
from matches.queries import coaches_of, listed_fixtures_of
from pbbl.competition.queries import MAIN_FIRST, released_competitions
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.leagues.models import Member
from pbbl.rules.season.table import FORM_LENGTH
from pbbl.site.statistics.ratings import latest_ratings
from pbbl.teams import trophies
from pbbl.teams.models import Team

RIVALS_SHOWN = 8
MATCHES_SHOWN = 6


@dataclass
class Record:
    outcomes: Counter[str] = field(default_factory=Counter)
    scored: int = 0
    conceded: int = 0

    def add(self, row: Any) -> None:
        self.outcomes[row.outcome] += 1
        self.scored += row.scored
        self.conceded += row.conceded

    @property
    def played(self) -> int:
        return self.outcomes.total()


class CoachPage(KeptPage):
    template_name = "site/coach.html"

    def __init__(self, request: LeagueRequest, coach: Member) -> None:
        super().__init__(request)
        self.coach = coach

    def _his_results(self) -> QuerySet[TeamResult]:
        return TeamResult.objects.filter(coach=self.coach, is_forfeit=False)

    @cached_property
    def results(self) -> list[Any]:
        """His side of each match, the oldest first."""
        columns = ("result", "team", "outcome", "scored", "conceded")
        return list(
            self._his_results().order_by("result__at", "id").values_list(*columns, named=True)
        )

    @cached_property
    def record(self) -> Record:
        record = Record()
        for row in self.results:
            record.add(row)
        return record

    @cached_property
    def form(self) -> list[str]:
        return [row.outcome for row in self.results[-FORM_LENGTH:]]

    @cached_property
    def elo(self) -> int | None:
        return latest_ratings(self.league, of="coach").get(self.coach.pk)

    @cached_property
    def teams(self) -> list[tuple[Team, Record]]:
        """Those that he has, and those that he had, each with his own record."""
        records: dict[int, Record] = defaultdict(Record)
        for row in self.results:
            records[row.team].add(row)
        teams = self.league.teams.filter(pk__in=records) | self.coach.teams.all()
        in_order = sorted(teams, key=lambda e: (e.coach_id != self.coach.pk, e.is_retired, e.name))
        return [(team, records[team.pk]) for team in in_order]

    @cached_property
    def rivals(self) -> list[tuple[Member, Record]]:
        """The coaches whom he has met most."""
        theirs = TeamResult.objects.filter(result__in=self._his_results().values("result"))
        opponents = dict(theirs.exclude(coach=self.coach).values_list("result", "coach"))
        records: dict[int, Record] = defaultdict(Record)
        for row in self.results:
            if row.result in opponents:
                records[opponents[row.result]].add(row)
        most_met = sorted(records, key=lambda coach: (-records[coach].played, coach))[:RIVALS_SHOWN]
        members = self.league.members.in_bulk(most_met)
        return [(members[coach], records[coach]) for coach in most_met]

    @cached_property
    def matches(self) -> QuerySet[Fixture]:
        latest = [row.result for row in self.results[-MATCHES_SHOWN:]]
        return (
            listed_fixtures_of(self.league).filter(result__in=latest).order_by("-result__at", "-id")
        )

    @cached_property
    def coaches_by_season(self) -> dict[tuple[int, int], int]:
        """Who had each of his teams at its last match of a season, by team and season's number."""
        rows = TeamResult.objects.filter(team__in=[team for team, _ in self.teams])
        columns = ("team", "result__fixture__season__number", "coach")
        in_order = rows.order_by("result__at", "id").values_list(*columns)
        return {(team, season): coach for team, season, coach in in_order}

    def _had(self, team: Team, season: int) -> bool:
        return self.coaches_by_season.get((team.pk, season), team.coach_id) == self.coach.pk

    @cached_property
    def titles(self) -> list[Competition]:
        won = released_competitions(self.league).filter(champion__in=[e for e, _ in self.teams])
        latest_first = won.order_by("-season__number", *MAIN_FIRST)
        return [e for e in latest_first if e.champion and self._had(e.champion, e.season.number)]

    @cached_property
    def wins(self) -> list[trophies.Win]:
        his = {team for team, _ in self.teams}
        every = trophies.wins_in(self.league)
        return [win for win in every if win.team in his and self._had(win.team, win.won.season)]


@league_view(Access.READER)
def coach(request: LeagueRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(coaches_of(request.league), pk=member_id)
    return render_kept(request, CoachPage(request, member), personal={"coach": member})
