"""What the front page shows, in as few queries for a large league as for a small one."""

from django.db.models import Q

from matches.models import Fixture, Tally
from matches.queries import IN_ORDER, for_lists
from pbbl.competition.contingents import leaders_in
from pbbl.competition.standings import public_standings, season_to_show
from pbbl.leagues.models import League, Season
from pbbl.press.models import Post
from pbbl.rules.season.table import Row
from pbbl.teams.models import Player, Team

FEW = 4
LEADERS = 3
TABLE_ROWS = 24

_FIGURES = {"touchdowns": "Touchdowns", "field_goals": "Field goals", "casualties": "Casualties"}


def contents(league: League) -> dict[str, object]:
    season = season_to_show(league)
    rows = public_standings(season, league.rules)
    teams = [team for _, team in rows]
    fixtures = _fixtures(league, season)
    played = [each for each in fixtures if each.status == Fixture.Status.PLAYED]
    return {
        "season": season,
        "standings": _top_of(rows),
        "contingent_leaders": leaders_in(season, league.rules, teams),
        "live": [each for each in fixtures if each.status == Fixture.Status.LIVE],
        "coming": [each for each in fixtures if each.status == Fixture.Status.OPEN],
        "reports": sorted(played, key=lambda each: (each.result.at, each.pk), reverse=True),
        "news": league.posts.exclude(kind=Post.Kind.REPORT).order_by("-at", "-id")[:FEW],
        "leaders": _leaders(league, season),
    }


def _top_of(rows: list[tuple[Row, Team]]) -> list[tuple[Row, Team]]:
    if len(rows) <= TABLE_ROWS:
        return rows
    places = max(1, TABLE_ROWS // len({row.division for row, _ in rows}))
    return [(row, team) for row, team in rows if row.place <= places]


def _fixtures(league: League, season: Season) -> list[Fixture]:
    """The live ones, the next few and the latest few."""
    if season.status == Season.Status.DRAFT:
        return []
    live = season.fixtures.filter(status=Fixture.Status.LIVE)
    coming = season.fixtures.filter(status=Fixture.Status.OPEN).order_by(*IN_ORDER)[:FEW]
    played = Fixture.objects.filter(season__league=league, result__isnull=False)
    latest = played.order_by("-result__at", "-id")[:FEW]
    wanted = (
        Q(pk__in=live.values("id")) | Q(pk__in=coming.values("id")) | Q(pk__in=latest.values("id"))
    )
    return list(for_lists(with_reports=True).filter(wanted))


def _leaders(league: League, season: Season) -> list[tuple[str, str, list[tuple[Player, int]]]]:
    """For each figure: its key, its title, and the players with their totals."""
    figures = [key for key in _FIGURES if league.rules.kicking or key != "field_goals"]
    anywhere = Q()
    for key in figures:
        best = season.tallies.filter(**{f"{key}__gt": 0}).order_by(f"-{key}", "player__name", "id")
        anywhere |= Q(pk__in=best.values("id")[:LEADERS])
    shown = "player__name", *(f"player__team__{name}" for name in Team.BADGE)
    rows = Tally.objects.filter(anywhere).select_related("player__team").only(*figures, *shown)
    by_name = list(rows.order_by("player__name", "id"))

    def ranked(key: str) -> list[tuple[Player, int]]:
        scorers = [(each.player, getattr(each, key)) for each in by_name if getattr(each, key)]
        return sorted(scorers, key=lambda each: -each[1])[:LEADERS]

    return [(key, _FIGURES[key], ranked(key)) for key in figures]
