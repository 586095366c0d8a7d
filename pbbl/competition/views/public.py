"""The table and the fixtures, as everyone sees them."""

from typing import Any

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.utils.functional import cached_property

from matches.queries import fixtures_of
from pbbl.competition.calendar import bracket_of, by_round, page_of_rounds
from pbbl.competition.contingents import leaders_in
from pbbl.competition.honours import champion_of
from pbbl.competition.models import Adjustment
from pbbl.competition.standings import latest_released, public_standings
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import DownloadablePage, KeptPage, kept_value, render_kept
from pbbl.leagues.models import League, Season
from pbbl.rules.season.table import Row, how_it_is_ranked
from pbbl.teams.models import Team

MOST_TEAMS_A_PAGE = 32  # Past this, each division has a page.


def kept_standings(league: League, season: Season) -> list[tuple[Row, Team]]:
    """Returns the public table, counted once though it is drawn for each coach with his row lit."""
    return kept_value(league, f"table-{season.pk}", lambda: public_standings(season, league.rules))


class SeasonPage(KeptPage):
    """A page of the season with this number, or of the latest released one."""

    def __init__(self, request: LeagueRequest, number: int | None) -> None:
        super().__init__(request)
        self.number = number

    @cached_property
    def seasons(self) -> list[Season]:
        seasons = self.league.seasons.select_related("contingent_leaders").defer("final_rules")
        return list(seasons.order_by("number"))

    @cached_property
    def season(self) -> Season:
        asked = [each for each in self.seasons if self.number in (None, each.number)]
        if not asked:
            raise Http404
        return latest_released(asked)


class TablePage(SeasonPage, DownloadablePage):
    template_name = "competition/table.html"

    @cached_property
    def whole_table(self) -> list[tuple[Row, Team]]:
        return kept_standings(self.league, self.season)

    @cached_property
    def division_names(self) -> list[str]:
        """The divisions to choose between. There are none if the table fits on one page."""
        names = list(dict.fromkeys(row.division for row, _ in self.whole_table))
        if len(self.whole_table) <= MOST_TEAMS_A_PAGE or len(names) == 1:
            return []
        return names

    @cached_property
    def shown_division(self) -> str:
        asked = self.query.get("division", "")
        return asked if asked in self.division_names else self.division_names[0]

    @cached_property
    def standings(self) -> list[tuple[Row, Team]]:
        if not self.division_names:
            return self.whole_table
        return [
            (row, team) for row, team in self.whole_table if row.division == self.shown_division
        ]

    @cached_property
    def contingent_leaders(self) -> object:
        return leaders_in(self.season, self.league.rules, [team for _, team in self.whole_table])

    @cached_property
    def bracket(self) -> list[list[Any]]:
        return bracket_of(self.season)

    @cached_property
    def champion(self) -> Team | None:
        final = self.bracket[-1][0] if self.bracket else None
        return champion_of(self.whole_table, final) if final or self.season.final_table else None

    @cached_property
    def rulings(self) -> QuerySet[Adjustment]:
        return Adjustment.objects.filter(entry__season=self.season).select_related("act")

    @cached_property
    def how_it_is_ranked(self) -> str:
        return how_it_is_ranked(self.league.rules)

    def download_name(self) -> str:
        return f"{self.league} {self.season} table"

    def download_rows(self) -> Rows:
        figures = "played", "won", "drawn", "lost", "scored", "conceded", "casualties", "points"
        yield ["Division", "Place", "Team", "Race", *map(str.capitalize, figures)]
        for row, team in self.whole_table:
            values = [getattr(row, figure) for figure in figures]
            yield [row.division, row.place, team.name, team.race.name, *values]


@league_view(Access.READER)
def table(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    return render_kept(request, TablePage(request, number))


class FixturesPage(SeasonPage):
    template_name = "competition/fixtures.html"

    @cached_property
    def page_and_fixtures(self) -> tuple[Page[Any], Any]:
        released = fixtures_of(self.league).filter(season=self.season)
        return page_of_rounds(self.season, released, self.query.get("page"))

    @cached_property
    def page(self) -> Page[Any]:
        page, _ = self.page_and_fixtures
        return page

    @cached_property
    def rounds(self) -> object:
        _, shown = self.page_and_fixtures
        return by_round(self.season, shown)


@league_view(Access.READER)
def fixtures(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    return render_kept(request, FixturesPage(request, number))
