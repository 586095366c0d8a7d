"""Changing one player. His own page, with his career, is in `site`."""

from django.http import HttpResponse
from django.shortcuts import redirect, render

from pbbl.core.views import cleaned, done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.rules.teams.improvements import choices
from pbbl.rules.teams.skills import as_played
from pbbl.teams import rosters
from pbbl.teams.forms.editing import PlayerForm, TwoDiceForm
from pbbl.teams.permissions import require_coach
from pbbl.teams.services.improvements import choose_improvement, roll_improvement
from pbbl.teams.services.market import rename_player
from pbbl.teams.views.frame import player_in, team_context


@league_view(Access.MEMBER, FORM)
@edit_view
def edit(request: LeagueRequest, player_id: int) -> HttpResponse:
    row = player_in(request, player_id)
    require_coach(request.member, row.team)
    form = PlayerForm(posted(request), initial={"name": row.name, "number": row.number})
    if form.is_valid():
        with refusals_on(form):
            rename_player(**actor(request), player=row, **form.cleaned_data)
            return done(request, "Saved.", request.league.url("team", row.team_id), form)
    parting = rosters.market_for(row.team, request.league.rules).release(row.as_value())
    context = team_context(request, row.team)
    return render_form(request, "teams/edit_player.html", form, **context, row=row, parting=parting)


@league_view(Access.MEMBER)
def improve(request: LeagueRequest, player_id: int) -> HttpResponse:
    row = player_in(request, player_id)
    player = as_played(row.as_value(), request.league.rules)
    if not player.improvements_due:
        return redirect(request.league.url("player", row.pk))
    roll = next(iter(player.pending_rolls), None)
    context = team_context(request, row.team) | {
        "row": row,
        "player": player,
        "roll": roll,
        "dice": TwoDiceForm(),
        "choices": choices(player, roll, request.league.rules) if roll else {},
    }
    return render(request, "teams/improve.html", context)


@league_view(Access.MEMBER, POST)
def roll(request: LeagueRequest, player_id: int) -> HttpResponse:
    player = player_in(request, player_id)
    faces = None
    if "roll" not in request.POST:
        dice = cleaned(TwoDiceForm(request.POST))
        faces = dice["first"], dice["second"]
    roll_improvement(**actor(request), player=player, faces=faces)
    return redirect(request.league.url("improve", player.pk))


@league_view(Access.MEMBER, POST)
def choose(request: LeagueRequest, player_id: int) -> HttpResponse:
    player = player_in(request, player_id)
    choice = request.POST.get("choice", "")
    choose_improvement(**actor(request), player=player, choice=choice)
    return done(request, f"{player} gains {choice}.", request.league.url("team", player.team_id))
