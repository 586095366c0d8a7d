"""Helpers for a team's pages: finding the team or player, and the context that they share."""

from django.shortcuts import get_object_or_404

from pbbl.leagues.access import LeagueRequest
from pbbl.teams import journal
from pbbl.teams.models import Player, Team
from pbbl.teams.permissions import frozen_because


def team_in(request: LeagueRequest, team_id: int) -> Team:
    return get_object_or_404(request.league.teams.select_related("coach"), pk=team_id)


def player_in(request: LeagueRequest, player_id: int) -> Player:
    players = Player.objects.exclude(status=Player.UNSIGNED).select_related("team__coach")
    return get_object_or_404(players, pk=player_id, team__league=request.league)


def team_context(request: LeagueRequest, team: Team) -> dict[str, object]:
    member = request.member
    runs_team = team.is_run_by(request.member)
    frozen = frozen_because(team) if runs_team else ""
    can_act = runs_team and not frozen
    return {
        "team": team,
        "is_own_team": member is not None and member.pk == team.coach_id,
        "runs_team": runs_team,
        "frozen": frozen,
        "can_act": can_act,
        "undoable": journal.next_to_undo(team) if can_act else None,
    }
