"""The sortable tables: players, teams, coaches and races. Forfeits are left out of all of them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Aggregate, Count, Exists, F, OuterRef, Q, QuerySet, Sum

from matches.models import Appearance, Competition, PastCareer, Tally, TeamResult
from pbbl.leagues.models import League, Season
from pbbl.teams.models import Player, Team

Figures = dict[str, Any]
Period = Season | Competition | None  # None is all time.


@dataclass(frozen=True)
class Column:
    key: str
    short: str
    title: str
    is_minor: bool = False  # A phone shows it only while the table is sorted by it.


@dataclass(frozen=True)
class Subject:
    """Who a row is about."""

    name: str
    detail: str = ""
    url: str = ""
    team: Team | None = None
    has_a_past: bool = False  # Some of his career was brought in.

    @property
    def shown(self) -> tuple[object, ...]:
        """All that is shown of it, as part of the key of a kept row."""
        return self.name, self.detail, self.url, self.team and self.team.badge, self.has_a_past


@dataclass(frozen=True)
class Table:
    title: str
    heading: str
    columns: tuple[Column, ...]
    first_sort: str
    totals: Callable[[League, Period], QuerySet[Any, Any]]  # With `who` and `label`.
    subjects: Callable[[League, Sequence[Any]], dict[Any, Subject]]

    def columns_for(self, league: League) -> list[Column]:
        kicking = league.rules.kicking
        return [each for each in self.columns if kicking or each.key != "field_goals"]

    def ranked(
        self, league: League, period: Period, sort: str, *, rising: bool
    ) -> QuerySet[Any, Any]:
        figure = F("label" if sort == "name" else f"n_{sort}")
        order = figure.asc(nulls_last=True) if rising else figure.desc(nulls_last=True)
        return self.totals(league, period).order_by(order, "label", "who")

    def rows(self, league: League, page: Iterable[Figures]) -> list[tuple[Subject, list[Any]]]:
        figures = list(page)
        columns = self.columns_for(league)
        subjects = self.subjects(league, [each["who"] for each in figures])
        return [(subjects[each["who"]], [each[f"n_{c.key}"] for c in columns]) for each in figures]


def within(league: League, period: Period) -> Q:
    """Filters a model that has a `result` to that period."""
    if isinstance(period, Competition):
        return Q(result__fixture__stage__competition=period)
    return (
        Q(result__fixture__season=period) if period else Q(result__fixture__season__league=league)
    )


def team_results(league: League, period: Period = None) -> QuerySet[TeamResult]:
    return TeamResult.objects.filter(within(league, period), is_forfeit=False)


def _player_totals(league: League, period: Period) -> QuerySet[Any, Any]:
    sums: dict[str, Aggregate] = {f"n_{each.key}": Sum(each.key) for each in _OF_A_PLAYER}
    rows: QuerySet[Any]
    if isinstance(period, Competition):
        rows = Appearance.objects.filter(within(league, period))
        sums["n_played"] = Count("id")
    else:
        rows = Tally.objects.filter(Q(season=period) if period else Q(player__team__league=league))
    return rows.values(who=F("player"), label=F("player__name")).annotate(**sums)


def _totals_by(who: str, label: str) -> Callable[[League, Period], QuerySet[Any, Any]]:
    def totals(league: League, period: Period) -> QuerySet[Any, Any]:
        counts = {f"n_{key}": Count("id", filter=Q(outcome=key)) for key in ("win", "draw", "loss")}
        summed = (
            "scored",
            "conceded",
            "touchdowns",
            "field_goals",
            "casualties",
            "kills",
            "deaths",
        )
        return (
            team_results(league, period)
            .values(who=F(who), label=F(label))
            .annotate(n_played=Count("id"), **counts, **{f"n_{key}": Sum(key) for key in summed})
            .annotate(
                n_share=(200 * F("n_win") + 100 * F("n_draw") + F("n_played")) / (2 * F("n_played"))
            )
        )

    return totals


def players(league: League, ids: Sequence[int]) -> dict[int, Subject]:
    rows = (
        Player.objects.filter(pk__in=ids)
        .select_related("team")
        .annotate(has_a_past=Exists(PastCareer.objects.filter(player=OuterRef("pk"))))
        .only("name", "status", *(f"team__{name}" for name in Team.BADGE))
    )
    gone = {"dead": ", dead", "retired": ", left"}
    return {
        each.pk: Subject(
            each.name,
            detail=f"{each.team}{gone.get(each.status, '')}",
            url=league.url("player", each.pk),
            team=each.team,
            has_a_past=each.has_a_past,
        )
        for each in rows
    }


def team_subject(league: League, team: Team) -> Subject:
    return Subject(team.name, detail=team.race.name, url=league.url("team", team.pk), team=team)


def teams(league: League, ids: Sequence[int]) -> dict[int, Subject]:
    return {
        team.pk: team_subject(league, team)
        for team in league.teams.filter(pk__in=ids).defer("story")
    }


def coaches(league: League, ids: Sequence[int]) -> dict[int, Subject]:
    members = league.members.filter(pk__in=ids)
    return {each.pk: Subject(each.name, url=league.url("coach", each.pk)) for each in members}


def _races(league: League, keys: Sequence[str]) -> dict[str, Subject]:
    return {key: Subject(league.rules.races[key].name) for key in keys}


_PLAYED = Column("played", "P", "Played")
_SCORES = (
    Column("touchdowns", "TD", "Touchdowns"),
    Column("field_goals", "FG", "Field goals", is_minor=True),
)
_CASUALTIES = Column("casualties", "Cas", "Casualties")
_OF_A_PLAYER = (
    _PLAYED,
    *_SCORES,
    Column("completions", "Comp", "Completions", is_minor=True),
    Column("interceptions", "Int", "Interceptions", is_minor=True),
    _CASUALTIES,
    Column("mvps", "MVP", "MVPs", is_minor=True),
    Column("spp", "SPP", "SPP"),
)
_OF_A_SIDE = (
    _PLAYED,
    Column("win", "W", "Won", is_minor=True),
    Column("draw", "D", "Drawn", is_minor=True),
    Column("loss", "L", "Lost", is_minor=True),
    Column("share", "Win %", "Win share"),
    Column("scored", "For", "Scored", is_minor=True),
    Column("conceded", "Agst", "Conceded", is_minor=True),
    *_SCORES,
    _CASUALTIES,
    Column("kills", "Kills", "Kills", is_minor=True),
    Column("deaths", "Dead", "Deaths suffered", is_minor=True),
)
TABLES = {
    "players": Table(
        title="Players",
        heading="Player",
        columns=_OF_A_PLAYER,
        first_sort="spp",
        totals=_player_totals,
        subjects=players,
    ),
    "teams": Table(
        title="Teams",
        heading="Team",
        columns=_OF_A_SIDE,
        first_sort="share",
        totals=_totals_by("team", label="team__name"),
        subjects=teams,
    ),
    "coaches": Table(
        title="Coaches",
        heading="Coach",
        columns=_OF_A_SIDE,
        first_sort="share",
        totals=_totals_by("coach", label="coach__name"),
        subjects=coaches,
    ),
    "races": Table(
        title="Races",
        heading="Race",
        columns=_OF_A_SIDE,
        first_sort="share",
        totals=_totals_by("team__race_key", label="team__race_key"),
        subjects=_races,
    ),
}
