"""The review of a closed season: its champions, awards, course, records, dead and grounds."""

from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Sum
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.functional import cached_property

from matches.models import Appearance, Competition, Result, Stage
from pbbl.competition.pages import SeasonPage
from pbbl.competition.queries import latest_table, released_competitions, stages_of
from pbbl.competition.services.prizes import prizes_of
from pbbl.competition.stage_cards import kept_standings
from pbbl.competition.standings import Standings
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.kept_pages import kept_value, render_kept
from pbbl.leagues.models import Season
from pbbl.site import yearbook
from pbbl.site.statistics.honours import Honour, Honours
from pbbl.site.statistics.the_dead import graves_of, the_dead
from stadiums.models import Bill
from stadiums.queries import with_upgrades

TEAMS_A_PAGE = 24
GRAVES_SHOWN = 8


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
    def table_stage(self) -> Stage | None:
        return latest_table(stages_of(self.season).filter(competition__is_main=True))

    @cached_property
    def divisions(self) -> dict[str, Standings]:
        found: dict[str, Standings] = {}
        for row, team in kept_standings(self.league, self.table_stage) if self.table_stage else ():
            found.setdefault(row.division, []).append((row, team))
        return found

    @cached_property
    def division(self) -> str:
        """The one whose course is drawn."""
        asked = self.query.get("division", "")
        return asked if asked in self.divisions else next(iter(self.divisions), "")

    @cached_property
    def courses(self) -> list[yearbook.Course]:
        if not (self.table_stage and self.divisions):
            return []
        return yearbook.courses(self.league, self.table_stage, self.divisions[self.division])

    @cached_property
    def totals(self) -> dict[str, int]:
        """The season in a few figures. One that is not known is left out."""
        results = Result.objects.filter(fixture__season=self.season)
        counted = results.without_forfeits().aggregate(
            Matches=Count("id"),
            Scores=Sum(F("home_score") + F("away_score")),
            Casualties=Sum("casualties"),
            Fans=Sum("gate"),
        )
        return {label: figure for label, figure in counted.items() if figure}

    @cached_property
    def fallen(self) -> Page[Any]:
        fatal = Appearance.objects.filter(result__fixture__season=self.season, died=True)
        dead = the_dead(self.league).filter(pk__in=fatal.values("player"))
        return Paginator(dead.order_by("-spp", "id"), GRAVES_SHOWN).page(1)

    @cached_property
    def graves(self) -> list[tuple[object, object, object]]:
        return graves_of(list(self.fallen))

    @cached_property
    def growth(self) -> list[yearbook.Growth]:
        return yearbook.growth_in(self.season, self.league, self.honours.teams)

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
    return render_kept(request, page, personal={"origin": public_origin(request)})
