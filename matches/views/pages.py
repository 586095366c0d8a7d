"""A fixture's one address: a preview, then the console, then the report."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from matches.models import Fixture
from matches.queries import fixtures_of
from matches.services.starting import obstacle_to_starting, start_match
from matches.views.console import render_console
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.rules.stadiums.venue import venue_of
from pbbl.teams.rosters import roster_of
from stadiums.drawing import draw
from stadiums.grounds import ground_of, name_of


@league_view(Access.READER)
def match(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if fixture.status == Fixture.Status.LIVE:
        return render_console(request, fixture)
    if request.htmx:  # The match ended under a live page.
        return redirect(request.path)
    if fixture.status == Fixture.Status.PLAYED:
        revision = fixture.result.revision
        context = {"fixture": fixture, "settlement": revision and revision.settlement}
        return render(request, "matches/report.html", context)
    rules, teams = request.league.rules, (fixture.home, fixture.away)
    venue = venue_of(
        ground_of(fixture.home), ground_of(fixture.away), rules, neutral=fixture.neutral
    )
    return render(
        request,
        "matches/preview.html",
        {
            "fixture": fixture,
            "takes_part": fixture.is_run_by(request.member),
            "obstacle": obstacle_to_starting(fixture, {team: roster_of(team) for team in teams}),
            "venue": venue,
            "to_expect": by_moment(venue),
            "ground_name": name_of(fixture.home),
            "picture": venue.is_a_home_ground and draw(venue.home, fixture.home, rules),
        },
    )


@league_view(Access.MEMBER, POST)
def start(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    start_match(**actor(request), fixture=fixture)
    return redirect(request.league.url("match", fixture.pk))
