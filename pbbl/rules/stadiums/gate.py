"""Fans, FAME, the gate and what the seats earn."""

from pbbl.rules.dice import TWO_D6, Dice, d6s
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import BASE_SEATS
from pbbl.rules.values import Value

FANS_PER_POINT = 1_000
FANS_PER_SEAT_INCOME = 10_000


class Gate(Value):
    """The fans who came to a match, and the seats that there were for them."""

    home_fans: int
    away_fans: int
    seats: int | None  # None where there is no limit.
    is_by_side: bool = True  # False where only the total is known, and stands as the home fans.

    @property
    def admitted(self) -> int:
        """How many fans got in."""
        fans = self.home_fans + self.away_fans
        return fans if self.seats is None else min(fans, self.seats)

    @property
    def turned_away(self) -> int:
        """How many fans found no seat."""
        return self.home_fans + self.away_fans - self.admitted

    def fame(self, side: str) -> int:
        """Returns that side's FAME, from the fans who came, whether or not they got in."""
        if not self.is_by_side:
            return 0
        own = self.away_fans if side == "away" else self.home_fans
        theirs = self.home_fans if side == "away" else self.away_fans
        if own and own >= 2 * theirs:
            return 2
        return 1 if own > theirs else 0


def fan_dice(fan_factor: int, rules: Rules) -> Dice:
    """Returns the dice that a team rolls for its fans."""
    return d6s(max(1, fan_factor)) if rules.fans == "classic" else TWO_D6


def fans(total: int, fan_factor: int, rules: Rules) -> int:
    """Returns how many fans come for a team that rolled that total."""
    return (total if rules.fans == "classic" else total + fan_factor) * FANS_PER_POINT


def seat_income(gate: Gate, rules: Rules) -> int:
    """Returns the gold that the home team earns from a gate."""
    if gate.seats is None:
        return 0
    return max(0, gate.admitted - BASE_SEATS) // FANS_PER_SEAT_INCOME * rules.seat_income
