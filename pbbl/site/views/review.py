"""The review of a closed season: its champions, awards, records, offers and bills."""

from itertools import groupby
from typing import Any

from django.core.paginator import Page
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import cached_property

from matches.models import Competition
from pbbl.competition.pages import SeasonPage
from pbbl.competition.queries import released_competitions
from pbbl.competition.services.prizes import prizes_of
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import kept_value, render_kept
from pbbl.leagues.models import Season
from pbbl.site.statistics.honours import Honour, Honours
from stadiums.models import Bill
from stadiums.queries import with_upgrades

TEAMS_A_PAGE = 24


class ReviewPage(SeasonPage):
    template_name = "site/review.html"

    @cached_property
    def closed_seasons(self) -> list[Season]:
        return [each for each in self.seasons if each.status == Season.Status.CLOSED]

    @cached_property
    def honours(self) -> Honours:
        return Honours(self.league, self.season)

    @cached_property
    def won(self) -> list[Competition]:
        its_own = released_competitions(self.league).filter(season=self.season)
        return list(its_own.exclude(champion=None))

    @cached_property
    def awards(self) -> list[Honour]:
        return self.honours.awards()

    @cached_property
    def records(self) -> list[Honour]:
        return self.honours.records()

    @cached_property
    def prizes(self) -> list[str]:
        return prizes_of(self.season)

    @cached_property
    def offers(self) -> object:
        offers = self.season.contingent_offers.select_related("team").order_by("id")
        return with_upgrades(offers, self.league.rules)

    @cached_property
    def bills(self) -> list[Bill]:
        return list(self.season.bills.order_by("team__name", "id"))

    @cached_property
    def billed(self) -> int:
        return sum(bill.amount for bill in self.bills)

    @cached_property
    def page(self) -> Page[Any]:
        """Each team with its bills."""
        by_team = groupby(self.bills, lambda bill: bill.team_id)
        teams = [(self.honours.teams[team_id], list(bills)) for team_id, bills in by_team]
        return self.paginate(teams, TEAMS_A_PAGE)


@league_view(Access.READER)
def season_review(request: LeagueRequest, number: int) -> HttpResponse:
    page = ReviewPage(request, number)
    status = kept_value(request.league, f"status-of-season-{number}", lambda: page.season.status)
    if status != Season.Status.CLOSED:
        return redirect(request.league.url("season", number))
    return render_kept(request, page)
