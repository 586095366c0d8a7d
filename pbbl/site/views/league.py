"""A league's front page and its inbox."""

from django.http import HttpResponse
from django.shortcuts import render

from kicking.records import leading_kickers
from matches.models import Fixture
from matches.queries import fixtures_of, leading_players
from pbbl.competition.standings import standings
from pbbl.competition.views.public import season_to_show
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.models import Season
from pbbl.site import todo

FEW = 4


@league_view(Access.READER)
def front_page(request: LeagueRequest) -> HttpResponse:
    league, member = request.league, request.member
    season = season_to_show(league)
    fixtures = fixtures_of(league).filter(season=season)
    context: dict[str, object] = {
        "season": season,
        "standings": season.status != Season.Status.DRAFT and standings(season, league.rules),
        "live": fixtures.filter(status=Fixture.Status.LIVE),
        "reports": fixtures_of(league).exclude(result=None).order_by("-result__at")[:FEW],
        "coming": fixtures.filter(status=Fixture.Status.OPEN)[:FEW],
        "leaders": {
            "Touchdowns": leading_players(season, "touchdowns", 3),
            "Field goals": leading_kickers(season, 3),
            "Casualties": leading_players(season, "casualties", 3),
        },
    }
    if member:
        duties = list(todo.for_commissioner(league)) if member.is_commissioner else []
        context["tasks"] = [*duties, *todo.for_coach(member)]
    return render(request, "site/front_page.html", context)


@league_view(Access.COMMISSIONER)
def inbox(request: LeagueRequest) -> HttpResponse:
    return render(
        request, "site/inbox.html", {"tasks": list(todo.for_commissioner(request.league))}
    )
