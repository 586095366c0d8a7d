"""A closed season, looked back on."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pbbl.competition.honours import podium
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.models import Season
from pbbl.site.statistics import honours
from stadiums.queries import with_upgrades


@league_view(Access.READER)
def season_review(request: LeagueRequest, number: int) -> HttpResponse:
    league = request.league
    season = get_object_or_404(league.seasons, number=number)
    if season.status != Season.Status.CLOSED:
        return redirect(league.url("season", number))
    closed = league.seasons.filter(status=Season.Status.CLOSED).only("number", "league")
    bills = list(season.bills.select_related("team").order_by("team__name", "id"))
    offers = season.contingent_offers.select_related("team").order_by("id")
    context = {
        "season": season,
        "seasons": closed.order_by("number"),
        "podium": podium(season, league),
        "awards": honours.awards(league, season),
        "records": honours.records(league, season),
        "offers": with_upgrades(offers, league.rules),
        "bills": bills,
        "billed": sum(bill.amount for bill in bills),
    }
    return render(request, "site/review.html", context)
