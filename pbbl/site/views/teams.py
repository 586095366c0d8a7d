"""The list of teams, and a team's own page."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from matches.queries import fixtures_of, involving
from pbbl.competition.views.public import season_to_show
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.rules.stadiums.ground import survey, value_in_team
from pbbl.rules.teams.roster import assets_of, value_items
from pbbl.teams.rosters import roster_of
from pbbl.teams.views import team_context, team_in
from stadiums.grounds import ground_of


@league_view(Access.READER)
def teams(request: LeagueRequest) -> HttpResponse:
    rules = request.league.rules
    cards = [
        (team, team.roster_value + value_in_team(ground, rules), survey(ground, rules).seats)
        for team in request.league.teams.select_related("coach", "home_ground").order_by("name")
        for ground in [ground_of(team)]
    ]
    return render(request, "site/teams.html", {"cards": cards})


@league_view(Access.MEMBER)
def my_team(request: LeagueRequest) -> HttpResponse:
    league = request.league
    own = list(league.teams.filter(coach=request.member)[:2])
    if len(own) == 1:
        return redirect(league.url("team", own[0].pk))
    return redirect(league.url("teams" if own else "new_team"))


@league_view(Access.READER)
def team(request: LeagueRequest, team_id: int) -> HttpResponse:
    league, team = request.league, team_in(request, team_id)
    roster = roster_of(team)
    items = value_items(roster, upgrades=value_in_team(ground_of(team), league.rules))
    context = team_context(request, team) | {
        "roster": roster,
        "assets": [(kind, roster.count(key)) for key, kind in assets_of(team.race).items()],
        "value_items": items,
        "value": sum(item.amount for item in items),
        "fixtures": fixtures_of(league).filter(involving(team), season=season_to_show(league)),
    }
    return render(request, "site/team.html", context)
