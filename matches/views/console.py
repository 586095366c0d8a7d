"""Drawing the live match, and telling a phone whether it has changed."""

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from matches.console import Console
from matches.models import Fixture, Match
from matches.queries import fixtures_of
from pbbl.leagues.access import Access, LeagueRequest, league_view


@league_view(Access.READER)
def poll(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    live = Match.objects.filter(
        fixture=fixture_id, fixture__season__league=request.league, status=Match.Status.LIVE
    )
    match = live.defer("stored_snapshot").first()
    seen = request.GET.get("seen")  # Empty from a page that waits for the start.
    if seen == (match.stamp if match else ""):
        return HttpResponse(status=204)
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
    return (
        render_live(request, fixture) if seen else redirect(request.league.url("match", fixture.pk))
    )


def render_live(request: LeagueRequest, fixture: Fixture) -> HttpResponse:
    if match := fixture.matches.filter(status=Match.Status.LIVE).first():
        return render_console(request, match)
    return redirect(request.league.url("match", fixture.pk))


def render_console(
    request: LeagueRequest, match: Match, *, status: int = 200, **remarks: object
) -> HttpResponse:
    query = request.GET if request.method != "POST" else request.POST if remarks else QueryDict()
    console = Console(request.league, request.member, match, query)
    context = {"console": console, "fixture": match.fixture, "match": match, "state": console.state}
    template = "matches/console.html" + ("#console" if request.htmx else "")
    return render(request, template, context | remarks, status=status)


def match_of(request: LeagueRequest, fixture_id: int, match_id: int) -> Match:
    """The address names the match, so that a stale page cannot write into a replay."""
    matches = Match.objects.select_related("fixture__home", "fixture__away", "fixture__season")
    return get_object_or_404(
        matches, pk=match_id, fixture=fixture_id, fixture__season__league=request.league
    )


def is_open_to(request: LeagueRequest, match: Match) -> bool:
    """Whether this person has a console for it: the live one, or a commissioner's draft."""
    is_commissioner = request.member is not None and request.member.is_commissioner
    return match.status == Match.Status.LIVE or (match.draft is not None and is_commissioner)


def page_for(request: LeagueRequest, match: Match) -> str:
    if match.draft is not None and is_open_to(request, match):
        return request.league.url("correct_match", match.fixture_id, match.pk)
    return request.league.url("match", match.fixture_id)
