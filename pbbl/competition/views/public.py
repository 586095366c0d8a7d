from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from matches.queries import fixtures_of
from pbbl.competition.calendar import bracket_of, by_round
from pbbl.competition.contingents import race_in
from pbbl.competition.honours import podium
from pbbl.competition.models import Adjustment
from pbbl.competition.standings import public_standings
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.models import League, Season
from pbbl.leagues.sheets.writing import Rows, page_or_download
from pbbl.rules.season.table import Row
from pbbl.rules.setting_notes import NOTES
from pbbl.teams.models import Team


def season_to_show(league: League, number: int | None = None) -> Season:
    """Between seasons, the one that has just closed."""
    if number is not None:
        return get_object_or_404(league.seasons, number=number)
    seasons = list(league.seasons.order_by("-number")[:2])
    return next((each for each in seasons if each.status != Season.Status.DRAFT), seasons[0])


def _frame(league: League, season: Season) -> dict[str, object]:
    return {"season": season, "seasons": league.seasons.order_by("number").only("number", "league")}


@league_view(Access.READER)
def table(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    league, rules = request.league, request.league.rules
    season = season_to_show(league, number)
    stages = bracket_of(season)
    rows = public_standings(season, rules)
    context = _frame(league, season) | {
        "standings": rows,
        "race": race_in(season, rules, [team for _, team in rows]),
        "bracket": stages,
        "rulings": Adjustment.objects.filter(entry__season=season).select_related("act"),
        "champion": stages[-1][0].winner if stages else (podium(season, league) or [None])[0],
        "tie_breaks": NOTES["tie_breaks"].show(rules.tie_breaks),
    }

    name = f"{league} {season} table"
    return page_or_download(
        request, "competition/table.html", context, name, lambda: _as_rows(rows)
    )


def _as_rows(rows: list[tuple[Row, Team]]) -> Rows:
    figures = "played", "won", "drawn", "lost", "scored", "conceded", "casualties", "points"
    yield ["Division", "Place", "Team", "Race", *map(str.capitalize, figures)]
    for row, team in rows:
        yield [
            row.division,
            row.place,
            team.name,
            team.race.name,
            *(getattr(row, f) for f in figures),
        ]


@league_view(Access.READER)
def fixtures(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    league = request.league
    season = season_to_show(league, number)
    rounds = by_round(season, fixtures_of(league).filter(season=season))
    return render(request, "competition/fixtures.html", _frame(league, season) | {"rounds": rounds})
