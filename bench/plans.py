"""How much the benchmark does."""

from typing import Self

from pbbl.rules.values import Value

PARTS = ("pages", "other-pages", "writes", "phones", "match-night", "kicks", "draws")


class Plan(Value):
    teams_a_division: int = 16
    divisions: int = 1
    reads: int = 100
    writes: int = 30
    phone_taps: int = 9
    busy_seconds: float = 1
    live_matches: int = 50
    live_seconds: int = 120
    parts: tuple[str, ...] = PARTS

    @property
    def teams(self) -> int:
        return self.teams_a_division * self.divisions

    @property
    def rounds(self) -> int:
        """Those that are played in each season."""
        return self.teams_a_division - 1

    def without(self, part: str) -> Self:
        return self.but(parts=tuple(each for each in self.parts if each != part))

    def __str__(self) -> str:
        return f"{self.teams} teams and {len(LEGS) * self.rounds * self.teams // 2:,} matches"


LEGS = (1, 1, 2)  # Of each season. The last is left half played.
FULL = Plan()
TRIAL = Plan(4, reads=5, writes=2, phone_taps=1, busy_seconds=0.05, live_matches=2, live_seconds=6)
