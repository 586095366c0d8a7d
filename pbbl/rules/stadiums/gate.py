"""Fans, FAME, the gate and what the seats earn."""

from pbbl.rules.dice import TWO_D6, Dice, d6s
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import BASE_SEATS
from pbbl.rules.values import Value

FANS_PER_POINT = 1_000
FANS_PER_SEAT_INCOME = 10_000


class Gate(Value):
    home_fans: int
    away_fans: int
    seats: int | None  # None where there is no limit.
    is_by_side: bool = True  # False where only the total is known, and stands as the home fans.

    @property
    def admitted(self) -> int:
        fans = self.home_fans + self.away_fans
        return fans if self.seats is None else min(fans, self.seats)

    @property
    def turned_away(self) -> int:
        return self.home_fans + self.away_fans - self.admitted

    def fame(self, side: str) -> int:
        """FAME counts the fans who came, whether or not they got in."""
        if not self.is_by_side:
            return 0
        own, other = self.home_fans, self.away_fans
        if side == "away":
            own, other = other, own
        return 2 if own >= 2 * other else int(own > other)


def fan_dice(fan_factor: int, rules: Rules) -> Dice:
    return d6s(max(1, fan_factor)) if rules.fans == "classic" else TWO_D6


def fans(total: int, fan_factor: int, rules: Rules) -> int:
    return (total if rules.fans == "classic" else total + fan_factor) * FANS_PER_POINT


def seat_income(gate: Gate, rules: Rules) -> int:
    if gate.seats is None:
        return 0
    return max(0, gate.admitted - BASE_SEATS) // FANS_PER_SEAT_INCOME * rules.seat_income
