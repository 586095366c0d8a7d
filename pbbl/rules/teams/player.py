"""One player: what he can do, and what he is worth."""

from typing import Literal, Self

from msgspec import UNSET, UnsetType

from pbbl.rules.dice import Roll
from pbbl.rules.money import K
from pbbl.rules.races import Position
from pbbl.rules.teams.injuries import HARMS, STATS, Injury, Stat
from pbbl.rules.values import Value

KICKER_SURCHARGE = 20 * K
STAT_DRIFT = 2
HIGHEST_STAT = 10

RANKS = {
    6: "Experienced",
    16: "Veteran",
    31: "Emerging Star",
    51: "Star",
    76: "Super Star",
    176: "Legend",
}
_STAT_PRICES = {"ma": 30 * K, "av": 30 * K, "ag": 40 * K, "st": 50 * K}

Status = Literal["active", "journeyman", "dead", "retired", "star", "mercenary"]


class Improvement(Value):
    """A skill or a stat increase that a player has gained."""

    skill: str = ""
    stat: Stat | None = None
    on_doubles: bool = False
    roll: Roll | None = None
    is_gift: bool = False  # From the commissioner: it uses up no improvement.
    # These are stored only where a league's own rules set them.
    surcharge: int | UnsetType = UNSET
    free_as: Literal["normal", "doubles"] | UnsetType = UNSET  # Of the starting kit.

    def __str__(self) -> str:
        return f"+1 {self.stat.upper()}" if self.stat else self.skill

    @property
    def price(self) -> int:
        """What it adds to the player's value."""
        if self.stat:
            return _STAT_PRICES[self.stat]
        return (30 * K if self.on_doubles else 20 * K) + (self.surcharge or 0)


class Player(Value):
    """One player, with his stats as they are now and all that has happened to him."""

    id: str
    number: int
    name: str
    position: Position  # A copy, so that a raised or hired player can have one of his own.
    ma: int
    st: int
    ag: int
    av: int
    is_kicker: bool = False
    status: Status = "active"
    is_permanent: bool = True  # False for a journeyman, even once he is dead.
    spp: int = 0
    injuries: tuple[Injury, ...] = ()
    misses_next_game: bool = False
    improvements: tuple[Improvement, ...] = ()
    pending_rolls: tuple[Roll, ...] = ()  # Rolled, and not yet spent.

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        """What a roster calls him, such as "Blitzer" or "Journeyman (Lineman)"."""
        if self.status == "star":
            return "Star player"
        if self.status in ("journeyman", "mercenary"):
            return f"{self.status.capitalize()} ({self.position.name})"
        return title_of(self.position, is_kicker=self.is_kicker)

    @property
    def starting_skills(self) -> tuple[str, ...]:
        """His position's skills, with Kick for a Kicker and Loner for a stand-in."""
        kick = ("Kick",) if self.is_kicker else ()
        is_new_here = self.status in ("journeyman", "mercenary")
        loner = ("Loner",) if is_new_here and "Loner" not in self.position.skills else ()
        return self.position.skills + kick + loner

    @property
    def skills(self) -> tuple[str, ...]:
        """All of his skills, the starting ones first."""
        return self.starting_skills + self.learned_skills

    @property
    def learned_skills(self) -> tuple[str, ...]:
        """The skills that he has from improvements, oldest first."""
        return tuple(each.skill for each in self.improvements if each.skill)

    @property
    def is_hired_for_the_day(self) -> bool:
        """Whether he is a star or a mercenary, who keeps nothing from the match."""
        return self.status in ("star", "mercenary")

    @property
    def is_with_team(self) -> bool:
        """Whether he is on the roster, or is a journeyman who can still be hired."""
        return self.status in ("active", "journeyman")

    @property
    def is_out(self) -> bool:
        """Whether the team will miss him in its next match."""
        return self.is_with_team and self.misses_next_game

    @property
    def stats(self) -> list[tuple[str, int, int]]:
        """Each stat's name, its value, and how far that is from where he started."""
        rows = []
        for stat in STATS:
            value = getattr(self, stat)
            rows.append((stat.upper(), value, value - getattr(self.position, stat)))
        return rows

    @property
    def rank(self) -> str:
        """The title that his Star Player Points have earned, such as "Veteran"."""
        return next((RANKS[spp] for spp in reversed(RANKS) if self.spp >= spp), "Rookie")

    @property
    def next_improvement_at(self) -> int | None:
        """The Star Player Points that his next improvement needs, or None after the last."""
        taken = sum(not each.is_gift for each in self.improvements)
        thresholds = list(RANKS)
        return thresholds[taken] if taken < len(thresholds) else None

    @property
    def improvements_due(self) -> int:
        """How many improvements he has earned and not yet taken."""
        return max(0, self._improvements_owed) if self.is_with_team else 0

    @property
    def unearned_improvements(self) -> list[Improvement]:
        """The latest improvements, for which a correction has taken away his points."""
        taken = [each for each in self.improvements if not each.is_gift]
        return taken[len(taken) + self._improvements_owed :]

    @property
    def _improvements_owed(self) -> int:
        earned = sum(self.spp >= spp for spp in RANKS)
        return earned - sum(not each.is_gift for each in self.improvements)

    @property
    def value(self) -> int:
        """What he adds to team value: his price and that of his improvements."""
        learned = sum(each.price for each in self.improvements)
        return price_of(self.position, is_kicker=self.is_kicker) + learned

    @property
    def lasting_injuries(self) -> list[Injury]:
        """His niggling injuries and lost stats."""
        return [injury for injury in self.injuries if injury.is_lasting]

    def with_stat_changed(self, stat: Stat, step: int) -> Self:
        """Returns him with that stat moved by `step`, or unchanged if that passes a limit."""
        start: int = getattr(self.position, stat)
        changed: int = getattr(self, stat) + step
        if abs(changed - start) > STAT_DRIFT or not 1 <= changed <= HIGHEST_STAT:
            return self
        return self.but(**{stat: changed})

    def after(self, injury: Injury) -> Self:
        """Returns him as that injury leaves him."""
        harm = HARMS[injury.harm]
        hurt = self.with_stat_changed(harm.stat, -1) if harm.stat else self
        noted = injury.but(was_discarded=harm.stat is not None and hurt == self)
        hurt = hurt.but(injuries=(*self.injuries, noted))
        if injury.is_death:
            return hurt.but(status="dead", misses_next_game=False)
        if harm.misses_next_game and self.status != "dead":
            hurt = hurt.but(misses_next_game=True)
        return hurt


def title_of(position: Position, *, is_kicker: bool) -> str:
    """Returns the position's name, such as "Lineman" or "Kicker (Lineman)"."""
    return f"Kicker ({position.name})" if is_kicker else position.name


def price_of(position: Position, *, is_kicker: bool) -> int:
    """Returns what a new player of that position costs."""
    return position.cost + (KICKER_SURCHARGE if is_kicker else 0)


def rookie(
    position: Position, *, id: str, number: int, name: str, is_kicker: bool = False
) -> Player:
    """Returns a new player with his position's starting stats."""
    return Player(
        id=id,
        number=number,
        name=name,
        position=position,
        ma=position.ma,
        st=position.st,
        ag=position.ag,
        av=position.av,
        is_kicker=is_kicker,
    )
