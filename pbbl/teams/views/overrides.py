"""The pages on which a commissioner overrides a team's or a player's figures."""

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
            title="Gold",
            form=editing.GoldOverrideForm(**posted_to(request, "gold")),
            service=overrides.override_gold,
            arguments={"team": team},
        ),
        ActionForm(
            title="Fan Factor, re-rolls and staff",
            form=editing.AssetOverrideForm(team, **posted_to(request, "staff")),
            service=overrides.override_asset,
            arguments={"team": team},
        ),
    ]
    fired = fired_players(team)
    form = BringBackForm(fired, **posted_to(request, "back"))
    if fired or form.is_bound:
        actions.append(
            ActionForm(
                title="Bring back a fired player",
                form=form,
                service=overrides.bring_back_player,
                arguments={},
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
            title="Skills and injuries",
            form=editing.PlayerOverrideForm(
                **posted_to(request, "player"), ruling=editing.ruling_choices(rulings)
            ),
            service=overrides.override_player,
            arguments={"player": row},
        ),
        ActionForm(
            title="Points",
            form=editing.PointsOverrideForm(
                **posted_to(request, "points"), initial={"spp": row.spp}
            ),
            service=overrides.override_points,
            arguments={"player": row},
        ),
    ]
    then = request.league.url("player", row.pk)
    context = team_context(request, row.team)
    return action_forms_page(request, "teams/override.html", actions, then, **context, row=row)
