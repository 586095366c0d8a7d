"""The statistics pages: tables of figures, ratings, rivalries, records, honours and the dead."""

from typing import Any

from django.core.paginator import Page
from django.db.models import Count, Q, QuerySet, Sum
from django.http import Http404, HttpResponse, QueryDict
from django.utils.functional import cached_property

from matches.models import Competition, Fixture
from matches.queries import involving, listed_fixtures_of
from pbbl.competition.pages import CompetitionChoicePage
from pbbl.competition.queries import MAIN_FIRST, released_competitions
from pbbl.documents.sheets.writing import Rows, is_a_download, page_or_download
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.kept_pages import DownloadablePage, render_kept
from pbbl.leagues.models import Season
from pbbl.rules.season import ratings as elo
from pbbl.rules.values import T
from pbbl.site.statistics import downloads, ratings
from pbbl.site.statistics.honours import Honour, Honours
from pbbl.site.statistics.ratings import Rated
from pbbl.site.statistics.tables import TABLES, Column, Table, team_results
from pbbl.site.statistics.the_dead import graves_of, the_dead
from pbbl.teams import trophies
from pbbl.teams.models import Team

ROWS_A_PAGE = 30
GRAVES_A_PAGE = 24


def _asked_for(query: QueryDict, name: str, among: dict[int, T]) -> T | None:
    """Returns the item whose key the query string gives under this name, if there is one."""
    return next((each for key, each in among.items() if str(key) == query.get(name)), None)


class SeasonChoicePage(CompetitionChoicePage, DownloadablePage):
    """A page that offers the released seasons, and reads the choice from `?season=`."""

    @cached_property
    def seasons(self) -> list[Season]:
        released = self.league.seasons.exclude(status=Season.Status.DRAFT)
        return list(released.defer("final_rules").order_by("-number"))

    def chosen_season(self) -> Season | None:
        return _asked_for(self.query, "season", {each.number: each for each in self.seasons})

    @cached_property
    def season(self) -> Season | None:
        return self.chosen_season()

    def season_of_the_choices(self) -> Season | None:
        return self.season


class FiguresPage(SeasonChoicePage):
    """One of the sortable tables, for a season or for all time."""

    template_name = "site/statistics/table.html"

    def __init__(self, request: LeagueRequest, key: str) -> None:
        super().__init__(request)
        self.key = key

    @cached_property
    def tables(self) -> dict[str, Table]:
        return TABLES

    @cached_property
    def of(self) -> str:
        return self.key

    @cached_property
    def table(self) -> Table:
        return TABLES[self.key]

    @cached_property
    def columns(self) -> list[Column]:
        return self.table.columns_for(self.league)

    @cached_property
    def sort(self) -> str:
        asked = self.query.get("sort", "")
        choices = ["name", *(column.key for column in self.columns)]
        return asked if asked in choices else self.table.first_sort

    @cached_property
    def rising(self) -> bool:
        return self.query.get("order") == "up"

    @cached_property
    def ranked(self) -> QuerySet[Any, Any]:
        return self.table.ranked(
            self.league, self.chosen_competition or self.season, self.sort, rising=self.rising
        )

    @cached_property
    def page(self) -> Page[Any]:
        return self.paginate(self.ranked, ROWS_A_PAGE)

    @cached_property
    def rows(self) -> list[tuple[object, list[tuple[Column, Any]]]]:
        return [
            (subject, list(zip(self.columns, figures, strict=True)))
            for subject, figures in self.table.rows(self.league, self.page)
        ]

    def download_name(self) -> str:
        return f"{self.league} {self.key}"

    def download_rows(self) -> Rows:
        return downloads.of_a_table(self.table, self.league, self.ranked)


@league_view(Access.READER)
def table(request: LeagueRequest, of: str = "players") -> HttpResponse:
    if of not in TABLES:
        raise Http404
    return render_kept(request, FiguresPage(request, of))


class RatingsPage(DownloadablePage):
    template_name = "site/statistics/ratings.html"

    @cached_property
    def by_coach(self) -> bool:
        return self.query.get("of") == "coaches"

    @cached_property
    def page(self) -> Page[Rated]:
        return self.paginate(ratings.rated(self.league, by_coach=self.by_coach), ROWS_A_PAGE)

    @cached_property
    def shown(self) -> Rated:
        """The one whose line the chart picks out."""
        return _asked_for(self.query, "show", {each.id: each for each in self.page}) or self.page[0]

    @cached_property
    def chart(self) -> dict[str, object]:
        return ratings.chart(list(self.page)) | {"start": elo.START, "step": elo.STEP}

    @cached_property
    def chart_in_words(self) -> str:
        shown = self.shown
        return (
            f"The rating of {shown.subject.name} has gone from {elo.START} to {shown.rating}, "
            f"and was {shown.peak} at its best."
        )

    def download_name(self) -> str:
        return f"{self.league} ratings"

    def download_rows(self) -> Rows:
        return downloads.of_ratings(ratings.rated(self.league, by_coach=self.by_coach))


@league_view(Access.READER)
def elo_ratings(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, RatingsPage(request))


@league_view(Access.READER)
def head_to_head(request: LeagueRequest) -> HttpResponse:
    league = request.league
    teams = {
        team.pk: team for team in league.teams.only(*Team.BADGE, "coach", "league").order_by("name")
    }
    own = (team for team in teams.values() if request.member and team.coach_id == request.member.pk)
    team = (
        _asked_for(request.GET, "team", teams)
        or next(own, None)
        or next(iter(teams.values()), None)
    )
    if is_a_download(request):
        name = f"{request.get_full_path()} for team {team and team.pk}"
        return kept_file(league, name, lambda: _rivalries(request, teams, team))
    return _rivalries(request, teams, team)


def _rivalries(request: LeagueRequest, teams: dict[int, Team], team: Team | None) -> HttpResponse:
    league = request.league
    context: dict[str, Any] = {"teams": teams.values(), "team": team, "rivals": []}
    if team:
        outcomes = {key: Count("id", filter=Q(outcome=key)) for key in ("win", "draw", "loss")}
        met = team_results(league).filter(team=team).values("opponent")
        met = met.annotate(
            played=Count("id"), **outcomes, ours=Sum("scored"), theirs=Sum("conceded")
        )
        context["rivals"] = [
            (teams[row["opponent"]], row) for row in met.order_by("-played", "opponent")
        ]
        if rival := _asked_for(request.GET, "against", teams):
            played = listed_fixtures_of(league).filter(
                involving(team), involving(rival), status=Fixture.Status.PLAYED
            )
            context |= {
                "rival": rival,
                "fixtures": played.order_by("-result__at") if rival != team else [],
            }
    return page_or_download(
        request,
        "site/statistics/head_to_head.html",
        context=context,
        name=f"{league} head_to_head",
        rows=lambda: downloads.of_rivals(team, context["rivals"]),
    )


class RecordsPage(DownloadablePage):
    template_name = "site/statistics/records.html"

    @cached_property
    def records(self) -> list[Honour]:
        return Honours(self.league).records()

    def download_name(self) -> str:
        return f"{self.league} records"

    def download_rows(self) -> Rows:
        return downloads.of_honours(self.records)


@league_view(Access.READER)
def records(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, RecordsPage(request))


class HonoursPage(SeasonChoicePage):
    """Every season's champions, and the awards of one season: the latest, unless one is chosen."""

    template_name = "site/statistics/honours.html"

    @cached_property
    def season(self) -> Season | None:
        return self.chosen_season() or next(iter(self.seasons), None)

    @cached_property
    def honours(self) -> Honours:
        return Honours(self.league, self.chosen_competition or self.season)

    @cached_property
    def wins(self) -> list[trophies.Win]:
        return trophies.wins_in(self.league)

    @cached_property
    def roll(self) -> list[Competition]:
        won = released_competitions(self.league).exclude(champion=None)
        return list(won.order_by("-season__number", *MAIN_FIRST))

    @cached_property
    def awards(self) -> list[Honour]:
        return self.honours.awards() if self.season else []

    def download_name(self) -> str:
        return f"{self.league} honours"

    def download_rows(self) -> Rows:
        return downloads.of_honours(self.awards, self.roll)


@league_view(Access.READER)
def roll_of_honour(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, HonoursPage(request))


class GraveyardPage(DownloadablePage):
    template_name = "site/statistics/graveyard.html"

    @cached_property
    def page(self) -> Page[Any]:
        return self.paginate(the_dead(self.league), GRAVES_A_PAGE)

    @cached_property
    def graves(self) -> list[tuple[object, object, object]]:
        return graves_of(list(self.page))

    def download_name(self) -> str:
        return f"{self.league} graveyard"

    def download_rows(self) -> Rows:
        return downloads.of_the_dead(self.league)


@league_view(Access.READER)
def graveyard(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, GraveyardPage(request))
