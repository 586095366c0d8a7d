"""The table, a competition and the fixtures, as everyone sees them."""

from functools import partial
from math import inf
from typing import Any

from django.core.paginator import Page
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.functional import cached_property

from matches.models import Competition, Fixture, Stage
from matches.queries import UNFINISHED, listed_fixtures_of
from pbbl.competition.calendar import by_round, page_of_rounds
from pbbl.competition.contingents import leaders_in
from pbbl.competition.leaders import Leaders, leaders_of_a_competition
from pbbl.competition.pages import SeasonPage
from pbbl.competition.queries import latest_table, open_play_in, released_competitions
from pbbl.competition.stage_cards import StageCard
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import DownloadablePage, render_kept
from pbbl.leagues.models import Member, Season
from pbbl.rules.house.holders import holder_of
from pbbl.rules.house.sentences import sentence
from pbbl.rules.season import limits
from pbbl.teams.models import Team


class TablePage(SeasonPage, DownloadablePage):
    """A season's main competition."""

    template_name = "competition/table.html"

    @cached_property
    def competition(self) -> Competition | None:
        return next(iter(self.released), None)

    @cached_property
    def cards(self) -> list[StageCard]:
        """Its released stages, the latest first."""
        stages = self.competition.stages.all() if self.competition else []
        division = self.query.get("division", "")
        return [StageCard(each, self.league, division) for each in stages if each.is_released][::-1]

    @cached_property
    def table(self) -> StageCard | None:
        stage = latest_table(card.stage for card in self.cards)
        return next((card for card in self.cards if card.stage == stage), None)

    @cached_property
    def limits(self) -> str:
        return " ".join(limits.in_words(self.competition.limits)) if self.competition else ""

    @cached_property
    def contingent_leaders(self) -> object:
        return leaders_in(self.season, self.league)

    def download_name(self) -> str:
        return f"{self.league} {self.competition.title if self.competition else self.season} table"

    def download_rows(self) -> Rows:
        figures = "played", "won", "drawn", "lost", "scored", "conceded", "casualties", "points"
        yield ["Division", "Place", "Team", "Race", *map(str.capitalize, figures)]
        for row, team in self.table.whole_table if self.table else []:
            values = [getattr(row, figure) for figure in figures]
            yield [row.division, row.place, team.name, team.race.name, *values]


@league_view(Access.READER)
def table(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    return render_kept(request, TablePage(request, number))


class FixturesPage(SeasonPage):
    template_name = "competition/fixtures.html"

    def listed_fixtures(self) -> QuerySet[Fixture]:
        released = listed_fixtures_of(self.league).filter(season=self.season)
        if self.chosen_competition:
            return released.filter(stage__competition=self.chosen_competition)
        return released

    @cached_property
    def page_and_fixtures(self) -> tuple[Page[Any], Any]:
        return page_of_rounds(self.listed_fixtures(), self.query.get("page"))

    @cached_property
    def page(self) -> Page[Any]:
        page, _ = self.page_and_fixtures
        return page

    @cached_property
    def rounds(self) -> object:
        _, shown = self.page_and_fixtures
        return by_round(shown, with_competitions=self.chosen_competition is None)

    @cached_property
    def has_open_play(self) -> bool:
        return open_play_in(self.season).exists()

    def next_of(self, member: Member | None) -> list[Fixture]:
        """Returns the match that each of his teams is in, or plays next."""
        his = Q(home__coach=member) | Q(away__coach=member)
        to_play = list(self.listed_fixtures().filter(UNFINISHED, his)) if member else []
        to_play.sort(key=_soonest_first)
        by_team: dict[Team, Fixture] = {}
        for fixture in to_play:
            for side in fixture.sides_of(member):
                by_team.setdefault(fixture.team(side), fixture)
        return list(dict.fromkeys(by_team.values()))


def _soonest_first(fixture: Fixture) -> tuple[bool, float]:
    starts = fixture.agreed_time.timestamp() if fixture.agreed_time else inf
    return fixture.status != Fixture.Status.LIVE, starts


@league_view(Access.READER)
def fixtures(request: LeagueRequest, number: int | None = None) -> HttpResponse:
    page = FixturesPage(request, number)
    return render_kept(request, page, personal={"own": partial(page.next_of, request.member)})


class CompetitionPage(TablePage, FixturesPage):
    template_name = "competition/competition.html"

    def __init__(self, request: LeagueRequest, competition_id: int) -> None:
        super().__init__(request, None)
        self.competition_id = competition_id

    @cached_property
    def competition(self) -> Competition:
        return get_object_or_404(released_competitions(self.league), pk=self.competition_id)

    @cached_property
    def chosen_competition(self) -> Competition:
        return self.competition

    @cached_property
    def season(self) -> Season:
        return self.competition.season

    @cached_property
    def still_to_come(self) -> list[StageCard]:
        unreleased = self.competition.stages.exclude(status__in=Stage.RELEASED)
        later = [] if self.competition.ending else unreleased.select_related("source__competition")
        return [StageCard(stage, self.league) for stage in later]

    @cached_property
    def leaders(self) -> Leaders:
        return leaders_of_a_competition(self.league, self.competition)

    @cached_property
    def own_rules(self) -> list[str]:
        rules = self.league.rules
        holder = holder_of(rules, "competition", self.competition.key)
        in_force = (rule for rule in (holder.rules if holder else ()) if not rule.is_paused)
        return [sentence(rule, rules) for rule in in_force]

    @cached_property
    def past_winners(self) -> list[Competition]:
        same = released_competitions(self.league).filter(key=self.competition.key)
        return list(same.exclude(champion=None).exclude(pk=self.competition_id).reverse())


@league_view(Access.READER)
def competition(request: LeagueRequest, competition_id: int) -> HttpResponse:
    return render_kept(request, CompetitionPage(request, competition_id))
