"""The page on which a new team's free skills are chosen."""

from django.http import HttpResponse
from django.shortcuts import render

from pbbl.core.refusals import Refused
from pbbl.core.views import done
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor
from pbbl.rules.teams.improvements import free_choices, free_skills_left
from pbbl.teams import rosters
from pbbl.teams.permissions import require_coach
from pbbl.teams.services.starting_kit import give_free_skill
from pbbl.teams.views.frame import team_context, team_in


@league_view(Access.MEMBER, FORM)
def free_skills(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    require_coach(request.member, team)
    rules = request.league.rules
    roster = rosters.roster_of(team)
    if request.method == "POST":
        player = next((e for e in team.players.all() if e.key == request.POST.get("player")), None)
        if player is None:
            raise Refused("Choose a player of this team.")
        give_free_skill(**actor(request), player=player, skill=request.POST.get("skill", ""))
        return done(request, f"{player} has his skill.", request.path)
    context = team_context(request, team) | {
        "left": free_skills_left(roster, rules),
        "players": [(player, free_choices(player, roster, rules)) for player in roster.squad],
    }
    return render(request, "teams/free_skills.html", context)
