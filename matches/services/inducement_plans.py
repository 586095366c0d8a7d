"""Keeping a plan for a match's inducements. It is private, so it is in no log."""

from matches.inducement_plans import if_it_started_now, may_plan_for
from matches.models import Fixture
from matches.services.permissions import fresh_fixture
from matches.services.starting import both_rosters
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act, Member
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.line_ups import shop_of
from pbbl.rules.values import to_json
from pbbl.teams.models import Team


def require_planner(member: Member | None, team: Team) -> None:
    if not may_plan_for(member, team):
        raise Forbidden(f"Only the coach of {team} can see their plan.")


def require_still_to_play(fixture: Fixture, team: Team) -> None:
    if fixture.status != Fixture.Status.OPEN or team not in (fixture.home, fixture.away):
        raise Refused("This match has started or is off, so the plan cannot change.")


@once_per_key("plan_inducements")
def plan_inducements(act: Act, *, fixture: Fixture, team: Team, basket: Basket) -> None:
    """Stores what the team means to hire. An empty basket drops the plan."""
    fixture = fresh_fixture(fixture)
    require_planner(act.by, team)
    act.changes_shared_pages = False
    require_still_to_play(fixture, team)
    if basket == Basket():
        fixture.inducement_plans.filter(team=team).delete()
        return
    side = fixture.side_of(team)
    state = if_it_started_now(fixture, both_rosters(fixture), act.league.rules)
    if obstacle := shop_of(state, side).obstacle(basket):
        raise Refused(obstacle)
    fixture.inducement_plans.update_or_create(
        team=team, defaults={"stored_basket": to_json(basket)}
    )
