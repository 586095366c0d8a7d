"""Helpers that find a match and render its console."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from matches.console.screen import Console
from matches.models import Match
from matches.queries import fixtures_of
from pbbl.leagues.access import Access, LeagueRequest, league_view

_WITH_ITS_TEAMS = Match.objects.select_related("fixture__home", "fixture__away")


def live_match(request: LeagueRequest, fixture_id: int) -> Match | None:
    live = _WITH_ITS_TEAMS.filter(
        fixture=fixture_id, fixture__season__league=request.league, status=Match.Status.LIVE
    )
    return next(iter(live), None)


def render_console(
    request: LeagueRequest,
    match: Match,
    *,
    status: int = 200,
    is_on_a_big_screen: bool = False,
    **remarks: object,
) -> HttpResponse:
    if request.method != "POST":
        query = request.GET
    elif remarks:  # The tap was not taken, so the console stays at its place in the match.
        query = request.POST
    else:
        query = QueryDict()
    console = Console(
        league=request.league,
        member=None if is_on_a_big_screen else request.member,
        match=match,
        query=query,
        parts_held=set(request.headers.get("Parts-Held", "").split()),
    )
    context = {"console": console, "fixture": match.fixture, "match": match, "state": console.state}
    context["is_on_a_big_screen"] = is_on_a_big_screen
    template = "matches/console.html" if console.takes_part else "matches/spectator.html"
    template += "#console" if request.htmx else ""
    return render(request, template, context | remarks, status=status)


@league_view(Access.READER)
def big_screen(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    """Shows the spectators' page to anyone, such as the commissioner who owns the television."""
    if match := live_match(request, fixture_id):
        return render_console(request, match, is_on_a_big_screen=True)
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    return redirect(request.league.url("match", fixture.pk))


def match_of(request: LeagueRequest, fixture_id: int, match_id: int) -> Match:
    """Returns the match by its own id, so that a stale page cannot write into a replay."""
    return get_object_or_404(
        _WITH_ITS_TEAMS, pk=match_id, fixture=fixture_id, fixture__season__league=request.league
    )


def is_open_to(request: LeagueRequest, match: Match) -> bool:
    """Whether this person has a console for it: the live one, or a commissioner's draft."""
    is_commissioner = request.member is not None and request.member.is_commissioner
    return match.status == Match.Status.LIVE or (match.draft is not None and is_commissioner)


def page_for(request: LeagueRequest, match: Match) -> str:
    if match.draft is not None and is_open_to(request, match):
        return request.league.url("correct_match", match.fixture_id, match.pk)
    return request.league.url("match", match.fixture_id)
