"""The Graveyard's Necromancer, and the Zombies that he raises."""

from collections.abc import Iterable, Mapping, Sequence

from pbbl.rules.money import K
from pbbl.rules.races import ROSTER_DATA, Position, Race
from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus
from pbbl.rules.stadiums.upgrades import GRAVEYARD
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.player import HIGHEST_STAT, Improvement, Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS

NEW_NECROMANCER = 50 * K
ZOMBIE = "Graveyard Zombie"


def raises_the_dead(ground: GroundStatus) -> bool:
    """Given the ground that is played at, so never in its owner's away matches."""
    return any(
        each.upgrade.key == GRAVEYARD and each.piece.has_necromancer for each in ground.usable
    )


def has_necromancer(race: Race, own_ground: GroundStatus) -> bool:
    """Wherever the team plays. It never has two."""
    return race.necromancer or raises_the_dead(own_ground)


def necromancers_home(race: Race, own_ground: GroundStatus) -> PieceStatus | None:
    """The Graveyard, if its Necromancer is the team's to fire and replace."""
    return None if race.necromancer else own_ground.owned(GRAVEYARD)


def may_be_raised(dead: Player, *, is_hired_for_the_day: bool, squad_size: int) -> bool:
    """Stars and mercenaries are hired for the day."""
    return (
        not is_hired_for_the_day
        and "Secret Weapon" not in dead.skills
        and squad_size < MOST_PLAYERS
    )


def _zombie(ma: int, st: int, ag: int, av: int, skills: Iterable[str]) -> Position:
    mutations = (skill for skill in skills if skill in ROSTER_DATA.skills["M"])
    stats = (max(1, min(HIGHEST_STAT, each)) for each in (min(6, ma), st, min(3, ag), av))
    cost, own = 40 * K + 30 * K * max(0, st - 3), (*mutations, "Regeneration")
    ma, st, ag, av = stats
    return Position("graveyard-zombie", ZOMBIE, MOST_PLAYERS, cost, ma, st, ag, av, own, "G", "ASP")


def zombie_as_he_stands(stats: Mapping[str, int], gains: Sequence[Improvement]) -> Position:
    """For one from another league, whose former self is unknown."""
    ma, st, ag, av = (stats[stat] - sum(each.stat == stat for each in gains) for stat in STATS)
    return _zombie(ma, st, ag, av, (each.skill for each in gains))


def zombie_of(dead: Player, *, id: str, number: int) -> Player:
    position = _zombie(dead.ma - 2, dead.st, dead.ag - 1, dead.av - 1, dead.skills)
    # His lost stats are in his new starting values already, so healing must not give them back.
    scars = tuple(injury.but(was_discarded=True) for injury in dead.lasting_injuries)
    return rookie(position, id=id, number=number, name=dead.name).but(injuries=scars)
