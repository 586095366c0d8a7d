"""A closed season, looked back on."""

from itertools import groupby

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from pbbl.competition.honours import podiums
from pbbl.core.views import page_of
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.models import Season
from pbbl.leagues.shared_pages import shared
from pbbl.site.statistics.honours import Honours
from stadiums.queries import with_upgrades

TEAMS_A_PAGE = 24


@league_view(Access.READER)
@shared()
def season_review(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    seasons = list(league.seasons.defer("final_rules").order_by("number"))
    if not (season := next((each for each in seasons if each.number == number), None)):
        raise Http404
    if season.status != Season.Status.CLOSED:
        return redirect(league.url("season", number))
    honours = Honours(league, season)
    bills = list(season.bills.order_by("team__name", "id"))
    by_team = [
        (honours.teams[team], list(own)) for team, own in groupby(bills, lambda b: b.team_id)
    ]
    offers = season.contingent_offers.select_related("team").order_by("id")
    context = {
        "season": season,
        "seasons": [each for each in seasons if each.status == Season.Status.CLOSED],
        "podium": podiums([season], honours.teams).get(season),
        "awards": honours.awards(),
        "records": honours.records(),
        "offers": with_upgrades(offers, league.rules),
        "page": page_of(request, by_team, TEAMS_A_PAGE),
        "billed": sum(bill.amount for bill in bills),
    }
    return render(request, "site/review.html", context)
