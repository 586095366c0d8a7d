"""The services with which a coach keeps a plan for his ground. They are in no log."""

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.stadiums import planning, shop
from pbbl.rules.stadiums.planning import MOST_WISHES, Wish
from pbbl.teams.models import Team
from pbbl.teams.permissions import team_as_coach
from stadiums.grounds import ground_of, upgrade_in
from stadiums.plans import store_wishes, wishes_of


@once_per_key("plan_upgrade")
def plan_upgrade(act: Act, *, team: Team, upgrade: str, wanted: int) -> None:
    """Plans for the ground to have so many in all. With 0, the upgrade leaves the plan."""
    team = team_as_coach(act, team)
    rules = act.league.rules
    ground = ground_of(team)
    chosen = upgrade_in(rules, upgrade)
    wish = Wish(upgrade, wanted)
    if wish.missing_from(ground) and (obstacle := shop.not_for_sale(chosen, ground, rules)):
        raise Refused(f"{chosen}: {obstacle}")
    if wanted > planning.most_of(chosen):
        raise Refused(f"{chosen}: a ground holds {planning.most_of(chosen)} at most.")
    wishes = planning.with_wish(wishes_of(team), wish, ground, rules)
    if sum(1 for each in wishes if each.missing_from(ground)) > MOST_WISHES:
        raise Refused(f"A plan holds {MOST_WISHES} upgrades at most.")
    store_wishes(team, wishes)


@once_per_key("move_in_plan")
def move_in_plan(act: Act, *, team: Team, upgrade: str, ahead_of: str) -> None:
    team = team_as_coach(act, team)
    store_wishes(team, planning.moved_up(wishes_of(team), upgrade, ahead_of=ahead_of))
