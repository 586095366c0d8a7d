"""A fixture's one address: a preview, then the console, then the report."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from matches.models import Fixture, Match
from matches.queries import fixtures_of, unanswered_before
from matches.services.settling import clear_the_way
from matches.services.starting import obstacle_to_starting, start_match
from matches.views.console import live_match, render_console
from matches.views.reports import render_report
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.season.terms import in_words, points_in_words
from pbbl.rules.stadiums.reminders import by_moment
from pbbl.rules.stadiums.venue import venue_of
from pbbl.teams.rosters import roster_of
from pbbl.teams.todo import tasks_between_matches
from stadiums.drawing import draw
from stadiums.grounds import ground_of, name_of
from stadiums.queries import offers_lost_by_playing


@league_view(Access.READER)
def match(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if fixture.status == Fixture.Status.LIVE:
        live = live_match(request, fixture.pk)  # None if it has ended this moment.
        return render_console(request, live) if live else redirect(request.path)
    if fixture.status == Fixture.Status.PLAYED:
        return render_report(request, fixture)
    rules = request.league.rules
    terms = fixture.terms(rules).but(heals_at_the_start=False)
    teams = (fixture.home, fixture.away)
    venue = venue_of(
        ground_of(fixture.home), ground_of(fixture.away), rules, neutral=fixture.neutral
    )
    obstacle = obstacle_to_starting(fixture, {team: roster_of(team) for team in teams})
    is_held_up = bool(obstacle) and fixture.status == Fixture.Status.OPEN
    own = [team for team in teams if is_held_up and team.is_run_by(request.member)]
    ruled_on = fixture.matches.filter(status__in=[Match.Status.ABANDONED, Match.Status.VOID])
    return render(
        request,
        "matches/preview.html",
        {
            "fixture": fixture,
            "terms": [*points_in_words(terms), *in_words(terms)],
            "takes_part": fixture.is_run_by(request.member),
            "obstacle": obstacle,
            "unanswered": obstacle and unanswered_before(fixture),
            "tasks": tasks_between_matches(request.league, own),
            "earlier": ruled_on.defer("stored_snapshot"),
            "offers_at_stake": offers_lost_by_playing(teams, rules),
            "venue": venue,
            "to_expect": by_moment(venue),
            "ground_name": name_of(fixture.home),
            "picture": venue.is_a_home_ground and draw(venue.home, fixture.home, rules),
        },
    )


@league_view(Access.MEMBER, POST)
def start(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    if "clear" in request.POST:
        for earlier in unanswered_before(fixture):
            clear_the_way(**actor(request), fixture=fixture, match=earlier)
    else:
        start_match(**actor(request), fixture=fixture)
    return redirect(request.league.url("match", fixture.pk))
