"""Adding to a building plan, taking from it, and changing its order."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from pbbl.core.views import cleaned
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.teams.permissions import require_coach
from pbbl.teams.views.frame import team_in
from stadiums.forms.planning import MoveForm, WishForm
from stadiums.grounds import ground_of
from stadiums.plans import wishes_of
from stadiums.services.planning import move_in_plan, plan_upgrade


@league_view(Access.MEMBER, POST)
def wish(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    sent = cleaned(WishForm(request.POST))
    wanted = (sent["so_far"] or 0) + (sent["more"] or 0)
    ground = ground_of(team)
    before = {each.upgrade for each in wishes_of(team) if each.missing_from(ground)}
    plan_upgrade(**actor(request), team=team, upgrade=sent["upgrade"], wanted=wanted)
    after = {each.upgrade for each in wishes_of(team_in(request, team_id))}
    catalogue = request.league.rules.catalogue
    for replaced in (before - after - {sent["upgrade"]}) & catalogue.keys():
        text = f"{catalogue[sent['upgrade']]} takes the place of {catalogue[replaced]} in the plan."
        messages.info(request, text)
    return redirect(request.league.url("building_plan", team.pk))


@league_view(Access.MEMBER, POST)
def move(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    move_in_plan(**actor(request), team=team, **cleaned(MoveForm(request.POST)))
    return redirect(request.league.url("building_plan", team.pk))
