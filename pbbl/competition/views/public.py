"""The table and the fixtures, as everyone sees them."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from matches.queries import fixtures_of
from pbbl.competition.calendar import bracket_of, by_round, page_of_rounds
from pbbl.competition.contingents import leaders_in
from pbbl.competition.honours import champion_of
from pbbl.competition.models import Adjustment
from pbbl.competition.standings import latest_released, public_standings
from pbbl.documents.sheets.writing import Rows, page_or_download
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.models import League, Season
from pbbl.leagues.shared_pages import shared
from pbbl.rules.season.table import Row, how_it_is_ranked
from pbbl.teams.models import Team

MOST_TEAMS_A_PAGE = 32  # Past this, each division has a page.


def _seasons(league: League, number: int | None) -> tuple[Season, list[Season]]:
    """The one that is asked for, and all of them."""
    seasons = list(
        league.seasons.select_related("contingent_leaders").defer("final_rules").order_by("number")
    )
    asked = [each for each in seasons if number in (None, each.number)]
    if not asked:
        raise Http404
    return latest_released(asked), seasons


@league_view(Access.READER)
@shared()
def table(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    league, rules = request.league, request.league.rules
    season, seasons = _seasons(league, number)
    stages, rows = bracket_of(season), public_standings(season, rules)
    final = stages[-1][0] if stages else None
    context = {
        "season": season,
        "seasons": seasons,
        **_one_division(rows, request.GET.get("division", "")),
        "contingent_leaders": leaders_in(season, rules, [team for _, team in rows]),
        "bracket": stages,
        "rulings": Adjustment.objects.filter(entry__season=season).select_related("act"),
        "champion": champion_of(rows, final) if final or season.final_table else None,
        "how_it_is_ranked": how_it_is_ranked(rules),
    }
    name = f"{league} {season} table"
    return page_or_download(
        request, "competition/table.html", context, name, lambda: _as_rows(rows)
    )


def _one_division(rows: list[tuple[Row, Team]], asked: str) -> dict[str, object]:
    names = list(dict.fromkeys(row.division for row, _ in rows))
    if len(rows) <= MOST_TEAMS_A_PAGE or len(names) == 1:
        return {"standings": rows}
    shown = asked if asked in names else names[0]
    own = [(row, team) for row, team in rows if row.division == shown]
    return {"standings": own, "division_names": names, "shown_division": shown}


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
@shared()
def fixtures(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    season, seasons = _seasons(request.league, number)
    released = fixtures_of(request.league).filter(season=season)
    page, shown = page_of_rounds(season, released, request.GET.get("page"))
    context = {
        "season": season,
        "seasons": seasons,
        "rounds": by_round(season, shown),
        "page": page,
    }
    return render(request, "competition/fixtures.html", context)
