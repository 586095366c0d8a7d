"""Who may see a team's plan for its inducements, and what it can choose from."""

from collections.abc import Mapping

from matches.models import Fixture, InducementPlan
from matches.services.starting import snapshot_of
from pbbl.leagues.models import Member
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.referee import referee
from pbbl.rules.match.state import MatchState
from pbbl.rules.settings import Rules
from pbbl.rules.teams.roster import Roster
from pbbl.teams.models import Team


def may_plan_for(member: Member | None, team: Team) -> bool:
    """A commissioner may be the opponent, so he sees only the plan of a coach with no account."""
    if member is None:
        return False
    return member.pk == team.coach_id or (team.is_run_by(member) and team.coach.user_id is None)


def planned_by(team: Team, fixture: Fixture) -> Basket | None:
    plan = InducementPlan.objects.filter(fixture=fixture, team=team).first()
    return plan.basket if plan else None


def if_it_started_now(fixture: Fixture, teams: Mapping[Team, Roster], rules: Rules) -> MatchState:
    return referee(snapshot_of(fixture, teams, rules), [])
