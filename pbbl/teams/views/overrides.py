from django.http import HttpResponse

from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.action_forms import ActionForm, action_forms_page, posted_to
from pbbl.leagues.edit_views import edit_view
from pbbl.rules.teams.rulings import rulings_for
from pbbl.teams import rosters
from pbbl.teams.firings import fired_players
from pbbl.teams.forms import editing
from pbbl.teams.forms.returns import BringBackForm
from pbbl.teams.services import overrides
from pbbl.teams.views.frame import player_in, team_context, team_in


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def team(request: LeagueRequest, team_id: int) -> HttpResponse:
    team = team_in(request, team_id)
    actions = [
        ActionForm(
            "Gold",
            editing.GoldOverrideForm(**posted_to(request, "gold")),
            overrides.override_gold,
            {"team": team},
        ),
        ActionForm(
            "Fan Factor, re-rolls and staff",
            editing.AssetOverrideForm(team, **posted_to(request, "staff")),
            overrides.override_asset,
            {"team": team},
        ),
    ]
    fired = fired_players(team)
    form = BringBackForm(fired, **posted_to(request, "back"))
    if fired or form.is_bound:
        actions.append(
            ActionForm(
                "Bring back a fired player",
                form,
                overrides.bring_back_player,
                {},
                button="Bring him back",
                note="He keeps his points, skills and injuries. The team pays back any refund.",
            )
        )
    then = request.league.url("team", team.pk)
    return action_forms_page(
        request, "teams/override.html", actions, then, **team_context(request, team)
    )


@league_view(Access.COMMISSIONER, FORM)
@edit_view
def player(request: LeagueRequest, player_id: int) -> HttpResponse:
    row = player_in(request, player_id)
    rulings = rulings_for(row.as_value(), rosters.market_for(row.team, request.league.rules))
    actions = [
        ActionForm(
            "Skills and injuries",
            editing.PlayerOverrideForm(
                **posted_to(request, "player"), ruling=editing.ruling_choices(rulings)
            ),
            overrides.override_player,
            {"player": row},
        ),
        ActionForm(
            "Points",
            editing.PointsOverrideForm(**posted_to(request, "points"), initial={"spp": row.spp}),
            overrides.override_points,
            {"player": row},
        ),
    ]
    then, context = request.league.url("player", row.pk), team_context(request, row.team)
    return action_forms_page(request, "teams/override.html", actions, then, **context, row=row)
