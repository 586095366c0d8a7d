"""The Graveyard, its Necromancer, and the Zombies that he raises."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from pbbl.rules.hooks import Reminder
from pbbl.rules.match import raising
from pbbl.rules.match.state import Death, MatchState
from pbbl.rules.money import K, gold
from pbbl.rules.races import ROSTER_DATA, Position
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.contingent import Claim, Contender, SeasonRecord
from pbbl.rules.stadiums.ground import Piece
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.player import HIGHEST_STAT, Improvement, Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS
from pbbl.rules.teams.skills import SECRET_WEAPON
from pbbl.rules.words import counted

NEW_NECROMANCER = 50 * K
ZOMBIE = "Graveyard Zombie"

_BUT_NOT = "except a star, a mercenary or a Secret Weapon"


class Graveyard(Upgrade):
    """It goes to the team with the most deaths, which may raise whoever dies at its ground."""

    key = "graveyard"
    name = "The Graveyard"
    kind = "contingent"
    effect = (
        "A Necromancer joins you for a season, and any player killed at your ground may be raised "
        "as a Zombie."
    )
    rulings = (
        (
            "The text's most fatalities can be those suffered or those inflicted, and a setting "
            "says which. The Necromancer has his core power too."
        ),
        (
            "Either team's dead can be raised, but nobody twice, and a star who is raised can "
            "still be hired. The Zombie is free, needs room on the roster, keeps his lasting "
            "injuries, starts on 0 SPP, and stays after the season."
        ),
    )
    ours = ("The Zombie is worth 40k, and 30k more for each point of ST above 3.",)

    def as_read_by(self, rules: Rules) -> Self:
        if rules.graveyard_raises == "anyone":
            return self
        return self.but(effect=f"{self.effect.removesuffix('.')}, {_BUT_NOT}.")

    def details(self, rules: Rules) -> list[str]:
        return [
            f"{self.how_it_is_won(rules)} Its Necromancer has his usual power too, and costs "
            f"{gold(NEW_NECROMANCER)} to replace. A player raised here loses 2 MA, 1 AG and 1 AV, "
            "to at most MA 6 and AG 3. He keeps only his mutations, and gains Regeneration."
        ]

    def has_a_necromancer(self, piece: Piece) -> bool:
        return piece.has_necromancer

    def raises_the_dead(self, venue: Venue) -> bool:
        """Whether it is at the ground that is played on, and has its Necromancer."""
        owned = venue.ground.owned(self.key)
        return owned is not None and owned.piece.has_necromancer

    def reminders(self, venue: Venue) -> Iterator[Reminder]:
        if self.raises_the_dead(venue):
            text = "Home may raise any player killed here as a Zombie."
            if venue.rules.graveyard_raises == "regulars":
                text = f"Home may raise a player killed here as a Zombie, {_BUT_NOT}."
            yield Reminder("after", self.name, text)

    def raise_the_dead(self, match: MatchState, bodies: list[Death]) -> None:
        if not self.raises_the_dead(match.venue):
            return
        for death in bodies.copy():
            dead = death.victim
            if not may_be_raised(
                dead,
                match.snapshot.rules,
                is_hired_for_the_day=dead.is_hired_for_the_day,
                squad_size=len(raising.squad_of(match, "home")),
            ):
                continue
            zombie = zombie_of(dead, id="", number=0)
            stats = ", ".join(f"{name} {value}" for name, value, _ in zombie.stats)
            hint = f"The Graveyard gives him back free, with {stats}, {', '.join(zombie.skills)}."
            reply = raising.ask_to_raise(match, rule=self.key, side="home", death=death, hint=hint)
            if reply is None:
                return
            if reply.choice == "raise":
                raising.sign(match, reply=reply, bodies=bodies, death=death, form=zombie)

    def how_it_is_won(self, rules: Rules) -> str:
        return f"Offered at a season's end to the team that {rules.graveyard} the most deaths."

    def claim(self, records: Sequence[SeasonRecord], rules: Rules) -> Claim | None:
        most = max((_deaths(each, rules) for each in records), default=0)
        if not most:
            return None
        teams = tuple(each.team for each in records if _deaths(each, rules) == most)
        return Claim(self.key, teams, f"{counted(most, 'death')} {rules.graveyard}, the most")

    def contenders(self, records: Sequence[SeasonRecord], rules: Rules) -> list[Contender]:
        most_first = sorted(records, key=lambda each: -_deaths(each, rules))
        return [
            Contender(each.team, counted(deaths, "death"))
            for each in most_first
            if (deaths := _deaths(each, rules))
        ]


def _deaths(record: SeasonRecord, rules: Rules) -> int:
    return record.deaths_suffered if rules.graveyard == "suffered" else record.deaths_inflicted


def may_be_raised(
    dead: Player, rules: Rules, *, is_hired_for_the_day: bool, squad_size: int
) -> bool:
    """Whether the Graveyard can raise him. Stars and mercenaries are hired for the day."""
    is_a_regular = not is_hired_for_the_day and SECRET_WEAPON not in dead.skills
    return squad_size < MOST_PLAYERS and (is_a_regular or rules.graveyard_raises == "anyone")


def zombie_of(dead: Player, *, id: str, number: int) -> Player:
    """Returns the Zombie that a dead player rises as."""
    stats = {"ma": dead.ma - 2, "st": dead.st, "ag": dead.ag - 1, "av": dead.av - 1}
    position = _zombie_position(stats, dead.skills)
    # His lost stats are in his new starting values already, so healing must not give them back.
    scars = tuple(injury.but(was_discarded=True) for injury in dead.lasting_injuries)
    return rookie(position, id=id, number=number, name=dead.name).but(injuries=scars)


def zombie_as_he_stands(stats: Mapping[str, int], gains: Sequence[Improvement]) -> Position:
    """Returns the position of a Zombie from another league, whose former self is unknown."""
    at_first: dict[str, int] = {}
    for stat in STATS:
        increases = sum(gain.stat == stat for gain in gains)
        at_first[stat] = stats[stat] - increases
    return _zombie_position(at_first, (each.skill for each in gains))


def _zombie_position(stats: Mapping[str, int], skills: Iterable[str]) -> Position:
    mutations = [skill for skill in skills if skill in ROSTER_DATA.skills["M"]]
    return Position(
        key="graveyard-zombie",
        name=ZOMBIE,
        max=MOST_PLAYERS,
        cost=40 * K + 30 * K * max(0, stats["st"] - 3),
        ma=_within(stats["ma"], 6),
        st=_within(stats["st"], HIGHEST_STAT),
        ag=_within(stats["ag"], 3),
        av=_within(stats["av"], HIGHEST_STAT),
        skills=(*mutations, "Regeneration"),
        normal="G",
        double="ASP",
    )


def _within(stat: int, highest: int) -> int:
    return max(1, min(highest, stat))
