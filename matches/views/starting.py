"""Starting a match from its fixture's page."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from matches.queries import fixtures_of, unanswered_before
from matches.services.settling import clear_the_way
from matches.services.starting import start_match
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor


@league_view(Access.MEMBER, POST)
def start(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if "clear" in request.POST:
        for earlier in unanswered_before(fixture):
            clear_the_way(**actor(request), fixture=fixture, match=earlier)
    else:
        start_match(**actor(request), fixture=fixture)
    return redirect(request.league.url("match", fixture.pk))
