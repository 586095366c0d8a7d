"""Which teams have a Necromancer: by their race, or by a piece of their ground."""

from pbbl.rules.races import Race
from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus


def has_necromancer(race: Race, own_ground: GroundStatus) -> bool:
    """Whether the team has a Necromancer, wherever it plays. It never has two."""
    employed = (each.upgrade.has_a_necromancer(each.piece) for each in own_ground.usable)
    return race.necromancer or any(employed)


def necromancers_home(race: Race, own_ground: GroundStatus) -> PieceStatus | None:
    """Returns the piece whose Necromancer the team can fire and replace, if it has such a piece."""
    if race.necromancer:
        return None
    for each in own_ground.pieces:
        if each.upgrade.has_a_necromancer(each.piece.but(has_necromancer=True)):
            return each
    return None
