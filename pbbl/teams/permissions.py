"""Who may change a team, and when. Each check returns the team as it is now."""

from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, require_commissioner
from pbbl.leagues.models import Act, Member, Season
from pbbl.teams.models import Team


def require_coach(member: Member | None, team: Team) -> None:
    if not team.is_run_by(member):
        raise Forbidden(f"Only the coach of {team}, or a commissioner, can do that.")


def team_as_coach(act: Act, team: Team) -> Team:
    """Checks that the actor runs the team, and rereads it. It allows a frozen team."""
    team = fresh(team)
    require_coach(act.by, team)
    act.as_commissioner = act.by_id != team.coach_id
    return team


def team_to_change(act: Act, team: Team) -> Team:
    team = team_as_coach(act, team)
    require_unfrozen(team)
    return team


def team_for_ruling(act: Act, team: Team) -> Team:
    require_commissioner(act, team.league_id)
    team = fresh(team)
    act.on_own_team |= act.by_id == team.coach_id
    return team


def frozen_because(team: Team) -> str:
    if team.is_retired:
        return f"{team} have retired."
    if team.in_match:
        return f"{team} are in a match. Their roster, gold and ground wait until that is confirmed."
    return closing_notice(team)


def closing_notice(team: Team) -> str:
    if Season.objects.filter(league=team.league_id, status=Season.Status.CLOSING).exists():
        return "The season is closing. Try again in a moment."
    return ""


def require_unfrozen(team: Team) -> None:
    if reason := frozen_because(team):
        raise Refused(reason)
