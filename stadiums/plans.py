"""Reading and storing what a coach plans to build."""

from collections.abc import Sequence

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.planning import Plan, Wish, plan_for
from pbbl.rules.values import to_json
from pbbl.teams.models import Team
from stadiums.grounds import ground_of
from stadiums.models import BuildingPlan


def wishes_of(team: Team) -> list[Wish]:
    """It costs no query after `select_related("building_plan")`."""
    try:
        return team.building_plan.wishes
    except BuildingPlan.DoesNotExist:
        return []


def plan_of(team: Team, rules: Rules) -> Plan:
    return plan_for(wishes_of(team), ground_of(team), rules)


def store_wishes(team: Team, wishes: Sequence[Wish]) -> None:
    if wishes != wishes_of(team):
        team.building_plan, _ = BuildingPlan.objects.update_or_create(
            team=team, defaults={"stored_wishes": to_json(wishes)}
        )
