"""The exact odds of a kick, from counts of the ways that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod

from pbbl.rules.dice import TWO_D6, Dice, ways_to_roll
from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.flight import (
    OUTCOMES,
    Outcome,
    fly,
    goes_full_length,
    scatter_dice,
    shank_dice,
)
from pbbl.rules.kicking.kick import Kick, Quality
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value

# All that matters of a Kick Roll: its quality, and whether it is even.
Throw = tuple[Quality, bool]

_ROLLS = 36
_SHANKS = 6 * 3 * 3  # Every shank is counted out of this, whichever dice it has.
_SCATTERS = Counter(
    (sum(x for x, _ in steps), sum(y for _, y in steps))
    for steps in product(pitch.SCATTER.values(), repeat=3)
)
_ALL_WAYS = _SCATTERS.total() * _ROLLS * _ROLLS * _SHANKS


class Odds(Value):
    """The chance of each outcome of a kick, and of each square where it may land."""

    outcomes: dict[Outcome, Fraction]
    squares: dict[Square, Fraction]  # Where it may come down on the pitch.


def odds(kick: Kick) -> Odds:
    """Returns the exact odds of a kick, supposing that any re-roll is used as advised."""
    counter = GoalCounter()
    throws = _throws(kick)
    outcomes: Counter[Outcome] = Counter()
    squares: Counter[Square] = Counter()
    for aim, scatters in _aims(kick).items():
        for (quality, is_even), rolls in counter.final_throws(kick, aim, throws).items():
            for total, shanks in _shanks(kick, quality).items():
                flight = fly(kick, aim=aim, quality=quality, is_even=is_even, shank_total=total)
                outcomes[flight.outcome] += scatters * rolls * shanks
                if flight.square:
                    squares[flight.square] += scatters * rolls * shanks
    return Odds(
        {outcome: Fraction(outcomes[outcome], _ALL_WAYS) for outcome in OUTCOMES},
        {square: Fraction(ways, _ALL_WAYS) for square, ways in squares.items() if ways},
    )


def goal_chance(kick: Kick) -> Fraction:
    """Returns the chance that the kick scores a field goal."""
    return as_chance(GoalCounter().goals(kick))


def as_chance(ways: int) -> Fraction:
    """Returns a count from `GoalCounter.goals` as a probability."""
    return Fraction(ways, _ALL_WAYS)


class RerollAdvice(Value):
    """Whether to re-roll a Kick Roll, with the chance of a goal either way."""

    is_advised: bool
    goal_if_kept: Fraction
    goal_if_rerolled: Fraction


def reroll_advice(kick: Kick, aim: Square, natural: int) -> RerollAdvice:
    """Returns the advice for that natural roll. `aim` is the target after any scatter."""
    counter = GoalCounter()
    throw = (kick.qualities[natural], natural % 2 == 0)
    fresh = counter.fresh_goals(kick, aim, _throws(kick))
    return RerollAdvice(
        counter.rerolls(kick, aim, throw, fresh),
        Fraction(counter.goals_after(kick, aim, throw), _SHANKS),
        Fraction(fresh, _ROLLS * _SHANKS),
    )


class GoalCounter:
    """Counts one player's goals in one weather, sharing the work between his kicks.

    A field goal that can score went its full length, so where he stands matters only through
    what each roll gives.
    """

    def __init__(self) -> None:
        self._after: dict[object, int] = {}
        self._whole: dict[object, int] = {}

    def goals(self, kick: Kick) -> int:
        """Returns how many of the ways that all the kick's dice can fall score a goal."""
        key = kick.target, kick.using, kick.demands
        if key not in self._whole:
            throws = _throws(kick)
            self._whole[key] = sum(
                scatters * rolls * self.goals_after(kick, aim, throw)
                for aim, scatters in _aims(kick).items()
                for throw, rolls in self.final_throws(kick, aim, throws).items()
            )
        return self._whole[key]

    def final_throws(self, kick: Kick, aim: Square, throws: Counter[Throw]) -> dict[Throw, int]:
        """Returns the ways, out of 36 × 36, to end on each throw after any advised re-roll."""
        again: set[Throw] = set()
        if kick.can_reroll:
            fresh = self.fresh_goals(kick, aim, throws)
            again = {throw for throw in throws if self.rerolls(kick, aim, throw, fresh)}
        rerolled = sum(throws[throw] for throw in again)
        final = {}
        for throw, ways in throws.items():
            kept = 0 if throw in again else _ROLLS
            final[throw] = ways * (kept + rerolled)
        return final

    def rerolls(self, kick: Kick, aim: Square, throw: Throw, fresh_goals: int) -> bool:
        """Whether that throw is worth re-rolling, given the `fresh_goals` of a new roll."""
        if throw[0] == "fumble":
            return True
        if kick.kind == "field_goal":
            return self.goals_after(kick, aim, throw) * _ROLLS < fresh_goals
        return not goes_full_length(kick, throw[0])

    def fresh_goals(self, kick: Kick, aim: Square, throws: Counter[Throw]) -> int:
        """Returns how many combinations of a new Kick Roll and its shank score."""
        return sum(ways * self.goals_after(kick, aim, throw) for throw, ways in throws.items())

    def goals_after(self, kick: Kick, aim: Square, throw: Throw) -> int:
        """Returns how many of the shanks that can follow that throw score."""
        if kick.kind != "field_goal" or aim[0] < pitch.LENGTH:
            return 0
        quality, is_even = throw
        key = aim[1], throw, kick.using  # Past the line, how far past makes no difference.
        if key not in self._after:
            self._after[key] = sum(
                ways
                for total, ways in _shanks(kick, quality).items()
                if fly(kick, aim=aim, quality=quality, is_even=is_even, shank_total=total).outcome
                == "goal"
            )
        return self._after[key]


def _aims(kick: Kick) -> dict[Square, int]:
    if not scatter_dice(kick):
        return {kick.target: _SCATTERS.total()}
    return {pitch.moved(kick.target, by): ways for by, ways in _SCATTERS.items()}


def _throws(kick: Kick) -> Counter[Throw]:
    throws: Counter[Throw] = Counter()
    ways = ways_to_roll(TWO_D6)
    for natural, quality in kick.qualities.items():
        throws[quality, natural % 2 == 0] += ways[natural]
    return throws


def _shanks(kick: Kick, quality: Quality) -> dict[int, int]:
    sides = tuple(shank_dice(kick, quality).values())
    return {
        total: ways * _SHANKS // prod(sides) for total, ways in ways_to_roll(Dice(sides)).items()
    }
