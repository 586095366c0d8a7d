"""The Graveyard's Necromancer, and the Zombies that he raises."""

from pbbl.rules.money import K
from pbbl.rules.races import ROSTER_DATA, Position, Race
from pbbl.rules.stadiums.ground import Survey
from pbbl.rules.stadiums.upgrades import GRAVEYARD
from pbbl.rules.teams.player import Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS

NEW_NECROMANCER = 50 * K


def raises_the_dead(ground: Survey) -> bool:
    """Given the ground that is played at, so never in its owner's away matches."""
    return any(
        each.upgrade.key == GRAVEYARD and each.piece.has_necromancer for each in ground.usable
    )


def has_necromancer(race: Race, own_ground: Survey) -> bool:
    """Wherever the team plays. It never has two."""
    return race.necromancer or raises_the_dead(own_ground)


def may_be_raised(dead: Player, *, is_hired_for_the_day: bool, squad_size: int) -> bool:
    """Stars and mercenaries are hired for the day."""
    return (
        not is_hired_for_the_day
        and "Secret Weapon" not in dead.skills
        and squad_size < MOST_PLAYERS
    )


def zombie_of(dead: Player, *, id: str, number: int) -> Player:
    mutations = (skill for skill in dead.skills if skill in ROSTER_DATA.skills["M"])
    position = Position(
        key="graveyard-zombie",
        name="Graveyard Zombie",
        max=MOST_PLAYERS,
        cost=40 * K + 30 * K * max(0, dead.st - 3),
        ma=max(1, min(6, dead.ma - 2)),
        st=dead.st,
        ag=max(1, min(3, dead.ag - 1)),
        av=max(1, dead.av - 1),
        skills=(*mutations, "Regeneration"),
        normal="G",
        double="ASP",
    )
    # His lost stats are in his new starting values already, so healing must not give them back.
    scars = tuple(injury.but(was_discarded=True) for injury in dead.lasting_injuries)
    return rookie(position, id=id, number=number, name=dead.name).but(injuries=scars)
