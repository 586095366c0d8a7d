"""The team value that every page and download gives. It spans the roster and the ground."""

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import value_in_team
from pbbl.rules.teams.roster import treasury_in_value
from pbbl.teams.models import Team
from stadiums.grounds import ground_of


def team_value_of(team: Team, rules: Rules) -> int:
    """Free of queries where the team came with `select_related("home_ground")`."""
    upgrades = value_in_team(ground_of(team), rules)
    return team.roster_value + upgrades + treasury_in_value(team.treasury, rules)
