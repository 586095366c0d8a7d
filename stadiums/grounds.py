"""Reading a team's `Ground` from its row, and storing the effects that change it."""

from collections.abc import Sequence

from pbbl.core.refusals import Refused
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import GroundEffect, fold
from pbbl.rules.stadiums.ground import Ground
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import from_json, to_json
from pbbl.teams import journal
from pbbl.teams.models import Change, Team
from stadiums.models import HomeGround

BOOK = "ground"


def ground_of(team: Team) -> Ground:
    """Returns the team's ground. It costs no query after `select_related("home_ground")`."""
    try:
        return team.home_ground.as_value()
    except HomeGround.DoesNotExist:
        return Ground()


def name_of(team: Team) -> str:
    row = getattr(team, "home_ground", None)
    return row.name if row and row.name else f"{team} Field"


def history(team: Team) -> list[GroundEffect]:
    return from_json(list[GroundEffect], journal.read(team, BOOK))


def refolded(team: Team) -> Ground:
    return fold(Ground(), history(team))


def apply(change: Change, effects: Sequence[GroundEffect]) -> None:
    if effects:
        journal.write(change, BOOK, effects)
        _store(change.team, fold(ground_of(change.team), effects))


def refold(team: Team) -> None:
    _store(team, refolded(team))


def upgrade_in(rules: Rules, key: str) -> Upgrade:
    if key not in rules.catalogue:
        raise Refused("This league has no such upgrade.")
    return rules.catalogue[key]


def _store(team: Team, ground: Ground) -> None:
    state = {"state": to_json(ground)}
    team.home_ground, _ = HomeGround.objects.update_or_create(team=team, defaults=state)
