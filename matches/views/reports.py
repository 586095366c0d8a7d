"""The page of a played fixture."""

from django.http import HttpResponse
from django.shortcuts import render

from matches.models import Fixture
from pbbl.leagues.access import LeagueRequest
from pbbl.teams.todo import roster_tasks


def render_report(request: LeagueRequest, fixture: Fixture) -> HttpResponse:
    revision = fixture.result.revision
    own = [fixture.team(side) for side in fixture.sides_of(request.member)]
    context = {
        "fixture": fixture,
        "revision": revision,
        "settlement": revision and revision.settlement,
        "coaches_a_side": bool(own),
        "tasks": [
            t for team in own if not team.in_match for t in roster_tasks(request.league, team)
        ],
    }
    return render(request, "matches/report.html", context)
