"""Awards, league records and the dead."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import Avg, Count, F, Max, QuerySet, Sum

from matches.models import Appearance, Result
from pbbl.leagues.models import League, Season
from pbbl.rules.words import counted
from pbbl.site.statistics.tables import TABLES, Figures, Subject, Table, showings, within
from pbbl.teams.models import Player

MOST_SHARING = 3

_PLAYER_AWARDS = {
    "spp": ("Player of the season", "Most career points", "SPP", "SPP"),
    "touchdowns": ("Top scorer", "Most career touchdowns", "touchdown", ""),
    "field_goals": ("The Golden Boot", "Most career field goals", "field goal", ""),
    "casualties": ("The Bone-breaker", "Most career casualties", "casualty", "casualties"),
    "completions": ("Best passer", "Most career completions", "completion", ""),
}


@dataclass(frozen=True)
class Honour:
    title: str
    figure: str
    holders: list[Subject]
    others: int = 0  # Who share it, beyond those named.


def _best(
    title: str, table: Table, league: League, rows: list[Figures], key: str, *unit: str
) -> Iterator[Honour]:
    most = max((row[f"n_{key}"] or 0 for row in rows), default=0)
    ids = [row["who"] for row in rows if most and row[f"n_{key}"] == most]
    if ids:
        subjects = table.subjects(league, ids[:MOST_SHARING])
        yield Honour(title, counted(most, *unit), list(subjects.values()), len(ids[MOST_SHARING:]))


def _of_players(league: League, season: Season | None) -> Iterator[Honour]:
    players = TABLES["players"]
    rows = list(players.totals(league, season).order_by("who"))
    for key, (award, record, *unit) in _PLAYER_AWARDS.items():
        yield from _best(award if season else record, players, league, rows, key, *unit)


def awards(league: League, season: Season) -> list[Honour]:
    """A tie is shared."""
    teams = TABLES["teams"]
    rows = list(teams.totals(league, season).order_by("who"))
    at_home = showings(league, season).filter(
        team=F("result__fixture__home"), result__fixture__neutral=False
    )
    crowds = at_home.values(who=F("team")).annotate(gate=Avg("result__gate")).order_by("who")
    gates = [{"who": each["who"], "n_gate": round(each["gate"] or 0)} for each in crowds]
    return [
        *_of_players(league, season),
        *_best("Best attack", teams, league, rows, "scored", "point"),
        *_best("Roughest team", teams, league, rows, "casualties", "casualty", "casualties"),
        *_best("Best supported", teams, league, gates, "gate", "a home match", "a home match"),
    ]


def records(league: League, season: Season | None = None) -> list[Honour]:
    """A match's record stays with the first to set it."""
    return [
        *_of_matches(league, season),
        *_of_one_player(league, season),
        *_streak(league, season),
        *(() if season else _of_players(league, None)),
    ]


def _top(rows: QuerySet[Any], figure: Any, *first: str) -> Any:
    return (
        rows.annotate(figure=figure).filter(figure__gt=0).order_by("-figure", *first, "id").first()
    )


def _of_matches(league: League, season: Season | None) -> Iterator[Honour]:
    played = Result.objects.filter(pk__in=showings(league, season).values("result"))
    played = played.select_related("fixture__home", "fixture__away", "fixture__season").defer(
        "report"
    )
    for title, figure, *unit in (
        ("Biggest win", F("margin"), "point"),
        ("Highest-scoring match", F("points"), "point"),
        ("Bloodiest match", F("casualties"), "casualty", "casualties"),
        ("Longest field goal", F("field_goal"), "square"),
        ("Biggest gate", F("gate"), "fan"),
    ):
        if best := _top(played, figure, "at"):
            match = Subject(
                best.scoreline, str(best.fixture.season), league.url("match", best.fixture_id)
            )
            equals = played.annotate(figure=figure).filter(figure=best.figure).count() - 1
            yield Honour(title, counted(best.figure, *map(str, unit)), [match], equals)


def _of_one_player(league: League, season: Season | None) -> Iterator[Honour]:
    def named(player: Player, link: str) -> list[Subject]:
        return [Subject(player.name, player.team.name, link, player.team)]

    played = Appearance.objects.filter(within(league, season)).select_related(
        "player__team", "result"
    )
    for title, key, *unit in (
        ("Most touchdowns in a match", "touchdowns", "touchdown"),
        ("Most casualties in a match", "casualties", "casualty", "casualties"),
    ):
        if best := _top(played, F(key), "result__at"):
            link = league.url("match", best.result.fixture_id)
            yield Honour(title, counted(best.figure, *unit), named(best.player, link))


def _streak(league: League, season: Season | None) -> Iterator[Honour]:
    outcomes = defaultdict(list)
    for team, outcome in (
        showings(league, season).order_by("result__at", "id").values_list("team", "outcome")
    ):
        outcomes[team].append(outcome)
    rows = [
        {
            "who": team,
            "n_run": max((len(list(run)) for o, run in groupby(form) if o == "win"), default=0),
        }
        for team, form in outcomes.items()
    ]
    yield from _best(
        "Longest winning run", TABLES["teams"], league, rows, "run", "match", "matches"
    )


def the_dead(league: League) -> QuerySet[Player]:
    """The latest first, each with his career."""
    dead = Player.objects.filter(team__league=league, status="dead").select_related("team")
    return dead.annotate(
        played=Count("appearances"),
        touchdowns=Sum("appearances__touchdowns"),
        casualties=Sum("appearances__casualties"),
        last_played=Max("appearances__result__at"),
    ).order_by(F("last_played").desc(nulls_last=True), "-id")


def last_matches(players: list[Player]) -> dict[int, Result]:
    """Where each died, if that was in a match."""
    fatal = Appearance.objects.filter(player__in=players, injury__contains="Dead")
    rows = fatal.select_related("result__fixture__home", "result__fixture__away").defer(
        "result__report"
    )
    return {each.player_id: each.result for each in rows}
