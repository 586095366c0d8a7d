"""One player: what he can do, and what he is worth."""

from typing import Literal, Self

from pbbl.rules.money import K
from pbbl.rules.races import Position
from pbbl.rules.teams.injuries import HARMS, Injury, Stat
from pbbl.rules.values import Value

KICKER_SURCHARGE = 20 * K
STAT_DRIFT = 2
HIGHEST_STAT = 10

Status = Literal["active", "journeyman", "dead", "retired"]


class Player(Value):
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
    spp: int = 0
    injuries: tuple[Injury, ...] = ()
    misses_next_game: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        if self.status == "journeyman":
            return f"Journeyman ({self.position.name})"
        return title_of(self.position, is_kicker=self.is_kicker)

    @property
    def starting_skills(self) -> tuple[str, ...]:
        kick = ("Kick",) if self.is_kicker else ()
        loner = ("Loner",) if self.status == "journeyman" else ()
        return self.position.skills + kick + loner

    @property
    def skills(self) -> tuple[str, ...]:
        return self.starting_skills

    @property
    def value(self) -> int:
        return price_of(self.position, is_kicker=self.is_kicker)

    @property
    def lasting_injuries(self) -> list[Injury]:
        return [injury for injury in self.injuries if injury.is_lasting]

    def with_stat_changed(self, stat: Stat, step: int) -> Self:
        """A change that would pass a limit is discarded."""
        start: int = getattr(self.position, stat)
        changed: int = getattr(self, stat) + step
        if abs(changed - start) > STAT_DRIFT or not 1 <= changed <= HIGHEST_STAT:
            return self
        return self.but(**{stat: changed})

    def after(self, injury: Injury) -> Self:
        harm = HARMS[injury.harm]
        hurt = self.but(injuries=(*self.injuries, injury))
        if injury.is_death:
            return hurt.but(status="dead", misses_next_game=False)
        if harm.stat:
            hurt = hurt.with_stat_changed(harm.stat, -1)
        if harm.misses_next_game and self.status != "dead":
            hurt = hurt.but(misses_next_game=True)
        return hurt


def title_of(position: Position, *, is_kicker: bool) -> str:
    return f"Kicker ({position.name})" if is_kicker else position.name


def price_of(position: Position, *, is_kicker: bool) -> int:
    return position.cost + (KICKER_SURCHARGE if is_kicker else 0)


def rookie(
    position: Position, *, id: str, number: int, name: str, is_kicker: bool = False
) -> Player:
    stats = position.ma, position.st, position.ag, position.av
    return Player(id, number, name, position, *stats, is_kicker=is_kicker)
