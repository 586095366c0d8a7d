"""The list of teams, a team's own page and a player's."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify

from matches.queries import career_of, fixtures_of, involving
from pbbl.competition.standings import season_to_show
from pbbl.core.reposting import previous_page
from pbbl.core.views import done, page_of
from pbbl.documents.sheets.writing import page_or_download
from pbbl.leagues.access import POST, Access, LeagueRequest, league_view
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.pages import actor
from pbbl.leagues.shared_pages import shared
from pbbl.rules.stadiums.ground import ground_status, value_in_team
from pbbl.rules.stadiums.necromancers import has_necromancer
from pbbl.rules.teams.roster import assets_of, value_items
from pbbl.rules.teams.skills import as_played
from pbbl.site.roster_sheet import roster_sheet
from pbbl.site.team_values import team_value_of
from pbbl.site.undo import player_improved_by, undo_change
from pbbl.teams import rosters
from pbbl.teams.firings import fired_players
from pbbl.teams.transfer.export import roster_rows
from pbbl.teams.views.frame import player_in, team_context, team_in
from stadiums.grounds import ground_of

TEAMS_A_PAGE = 32


@league_view(Access.READER)
@shared()
def teams(request: LeagueRequest) -> HttpResponse:
    rules, everyone = request.league.rules, request.league.teams.defer("story")
    in_order = everyone.select_related("coach", "home_ground").order_by("is_retired", "name")
    page = page_of(request, in_order, TEAMS_A_PAGE)
    cards = [
        (team, team_value_of(team, rules), ground_status(ground_of(team), rules).seats)
        for team in page
        if not team.is_retired
    ]
    retired = [team for team in page if team.is_retired]
    return render(request, "site/teams.html", {"cards": cards, "retired": retired, "page": page})


@league_view(Access.MEMBER)
def my_team(request: LeagueRequest) -> HttpResponse:
    league = request.league
    own = list(league.teams.filter(coach=request.member, is_retired=False).order_by("name"))
    if own[1:]:
        return render(request, "site/my_teams.html", {"teams": own, "is_own_team": True})
    return redirect(league.url("team", own[0].pk) if own else league.url("new_team"))


def _for_its_coach(request: LeagueRequest, team_id: int) -> dict[str, object]:
    return team_context(request, team_in(request, team_id)) if request.member else {}


@league_view(Access.READER)
@shared(_for_its_coach)
def team(request: LeagueRequest, team_id: int) -> HttpResponse:
    league, team = request.league, team_in(request, team_id)
    roster, row_ids = rosters.roster_with_ids(team)
    items = value_items(roster, upgrades=value_in_team(ground_of(team), league.rules))
    value = team_value_of(team, league.rules)
    roster = roster.but(players=tuple(as_played(each, league.rules) for each in roster.players))
    journeymen = [player for player in roster.players if player.status == "journeyman"]
    context = team_context(request, team) | {
        "roster": roster,
        "squad": [(row_ids[player.id], player) for player in roster.squad + journeymen],
        "former": [(row_ids[each.id], each) for each in roster.players if not each.is_with_team],
        "skills": sorted(
            {skill for player in roster.squad + journeymen for skill in player.skills}
        ),
        "assets": [
            (kind, roster.count(key)) for key, kind in assets_of(team.race).items() if kind.most
        ],
        "has_necromancer": has_necromancer(team.race, ground_status(ground_of(team), league.rules)),
        "value_items": items,
        "value": value,
        "fixtures": fixtures_of(league).filter(involving(team), season=season_to_show(league)),
    }
    return page_or_download(
        request,
        "site/team.html",
        context,
        team.name,
        lambda: roster_rows(team, rosters.roster_of(team), team_value=value),
    )


@league_view(Access.READER)
def player(request: LeagueRequest, player_id: int) -> HttpResponse:
    row = player_in(request, player_id)
    appearances, totals = career_of(row)
    if not request.league.rules.kicking:
        del totals["Field goals"]
    context = team_context(request, row.team) | {
        "row": row,
        "player": as_played(row.as_value(), request.league.rules),
        "appearances": appearances,
        "totals": totals,
    }
    may_return = context["can_act"] and row.status == "retired"
    if may_return and (firing := fired_players(row.team).get(row)):
        market = rosters.market_for(row.team, request.league.rules)
        context["return_deal"] = market.take_back(row.as_value(), firing)
    return render(request, "site/player.html", context)


@league_view(Access.READER)
def sheet(request: LeagueRequest, team_id: int) -> HttpResponse:
    def draw() -> HttpResponse:
        team = team_in(request, team_id)
        return roster_sheet(request.league, team).response(f"{slugify(team.name) or 'roster'}.pdf")

    return kept_file(request.league, request.path, draw)


@league_view(Access.MEMBER, POST)
def undo(request: LeagueRequest, team_id: int, change_id: int) -> HttpResponse:
    change = get_object_or_404(team_in(request, team_id).changes, pk=change_id)
    undo_change(**actor(request), change=change)
    if player := player_improved_by(change):
        then = request.league.url("improve", player.pk)  # His dice wait for another choice.
    elif "Referer" in request.headers:
        then = previous_page(request)
    else:
        then = request.league.url("team", team_id)
    return done(request, f"Undone. {change.act}", then)
