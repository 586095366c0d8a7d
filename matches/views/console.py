"""Drawing the live match, and telling a phone whether it has changed."""

from functools import wraps

from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render

from matches.console import Console
from matches.models import Match
from matches.queries import fixtures_of
from pbbl.leagues.access import GET, Access, LeagueRequest, league_view

_LIVE = Match.objects.filter(status=Match.Status.LIVE)
_WITH_ITS_TEAMS = Match.objects.select_related(
    "fixture__home", "fixture__away", "fixture__season"
).defer("fixture__season__final_table", "fixture__season__final_rules")


def _stamp_of(fixture_id: int, **league: object) -> str:
    """Empty unless the fixture is being played."""
    where = {f"fixture__season__league__{name}": value for name, value in league.items()}
    rows = _LIVE.filter(fixture=fixture_id, **where).values(*Match.STAMPED)
    return next((Match(**row).stamp for row in rows), "")


@league_view(Access.READER)
def _poll(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    seen = request.GET.get("seen")  # Empty from a page that waits for the start.
    is_known_to_differ = seen and request.league.is_public
    if not is_known_to_differ and seen == _stamp_of(fixture_id, pk=request.league.pk):
        return HttpResponse(status=204)
    if seen:
        return render_live(request, fixture_id)
    return _to_its_page(request, fixture_id)


@wraps(_poll)
def poll(request: LeagueRequest, slug: str, fixture_id: int) -> HttpResponse:
    """Most requests are these. Anyone may read a public league, so there it does not ask who."""
    seen = request.GET.get("seen") if request.method in GET else None
    if seen and seen == _stamp_of(fixture_id, slug=slug, is_public=True):
        return HttpResponse(status=204, headers={"Cache-Control": "private, no-cache"})
    return _poll(request, slug, fixture_id=fixture_id)


def render_live(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    live = _WITH_ITS_TEAMS.filter(
        fixture=fixture_id, fixture__season__league=request.league, status=Match.Status.LIVE
    )
    for match in live:
        return render_console(request, match)
    return _to_its_page(request, fixture_id)


def _to_its_page(request: LeagueRequest, fixture_id: int) -> HttpResponse:
    fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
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
