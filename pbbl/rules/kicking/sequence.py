"""The dice of a kick, asked for one at a time."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pbbl.rules import throw_in
from pbbl.rules.dice import D3, D6, TWO_D6, Dice, Roll
from pbbl.rules.kicking.flight import (
    Flight,
    Outcome,
    WrongDice,
    resolve,
    scatter_dice,
    scattered,
    shank_dice,
)
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.odds import reroll_advice
from pbbl.rules.kicking.pitch import Square, is_on_the_pitch
from pbbl.rules.kicking.walls import HITS_THE_WALL_ON, Rebound, WallStops, exit_of, meets_the_wall
from pbbl.rules.values import Value
from pbbl.rules.words import percent

KEEP = 0  # The answer that turns a re-roll down.


class Step(Value):
    """One roll that a kick asks for."""

    title: str
    dice: Dice
    hint: str = ""
    advice: str = ""  # Only the re-roll has any.
    should_reroll: bool = False
    is_foreseen: bool = True  # False where the ways that it can go are too many to list ahead.

    @property
    def answers(self) -> list[int]:
        """The numbers that answer this step: each possible total, and `KEEP` for a re-roll."""
        return [KEEP, *self.dice.totals] if self.advice else list(self.dice.totals)


class Progress(Value):
    """The steps answered so far, the next one, and the flight once that is known.

    A step that is due after the flight is the wall's, and may be left to the table.
    """

    answered: tuple[tuple[Step, int], ...]
    due: Step | None = None
    flight: Flight | None = None
    rebound: Rebound | None = None
    position: object = None  # Equal for two runs of dice that have the same future.

    def outcome(self, kick: Kick) -> Outcome | None:
        """Returns what the kick has come to, after the wall if that was rolled."""
        if self.rebound and not self.due:
            return self.rebound.outcome(kick)
        return self.flight.outcome if self.flight else None


def progress(kick: Kick, numbers: Sequence[int], walls: WallStops = "") -> Progress:
    """Returns how far these numbers take the kick. Raises `WrongDice` if one does not fit."""
    run = _Run(kick, numbers)
    due = None
    try:
        run.take_the_kick(walls)
    except _Due as stop:
        due = stop.step
    if len(numbers) > len(run.answered):
        raise WrongDice("That is more dice than this kick needs.")
    return Progress(
        answered=tuple(run.answered),
        due=due,
        flight=run.flight,
        rebound=run.rebound,
        position=(due, run.flight, run.aim, run.throw, sum(run.shank), tuple(run.wall_dice)),
    )


class _Due(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


class _Run:
    """Takes a kick with the numbers that there are, and raises `_Due` when they run out."""

    def __init__(self, kick: Kick, numbers: Sequence[int]) -> None:
        self.kick = kick
        self.numbers = numbers
        self.answered: list[tuple[Step, int]] = []
        self.aim = kick.target
        self.throw: tuple[str, bool] | None = None  # The quality, and whether the roll is even.
        self.shank: list[int] = []
        self.wall_dice: list[int] = []
        self.flight: Flight | None = None
        self.rebound: Rebound | None = None

    def take_the_kick(self, walls: WallStops) -> None:
        kick = self.kick
        scatter = []
        for n in range(scatter_dice(kick)):
            scatter.append(self._ask(Step(f"Scatter {n + 1} of 3", Dice((8,)), is_foreseen=False)))
            self.aim = scattered(kick, scatter)
        roll = self._ask(Step("The Kick Roll", TWO_D6))
        if offer := _reroll(kick, self.aim, roll):
            roll = self._ask(offer) or roll
        quality = kick.qualities[roll]
        self.throw = quality, roll % 2 == 0
        for cause, sides in shank_dice(kick, quality).items():
            self.shank.append(self._ask(Step(f"Shank: {cause}", Dice((sides,)))))
        self.flight = resolve(kick, roll=roll, scatter=scatter, shank=self.shank)
        if meets_the_wall(kick, self.flight, walls):
            self._meet_the_wall((kick.origin, self.flight.reached, self.flight.ended))

    def _meet_the_wall(self, flown: Sequence[Square]) -> None:
        """Follows a ball that has left the pitch. If it leaves again, it meets the wall again."""
        path: list[Square] = []
        while not is_on_the_pitch(flown[-1]):
            way_out = exit_of(flown)
            path.append(way_out.square)
            self.rebound = Rebound((*path, flown[-1]), None)
            die = self._ask_of_the_wall("The wall", D6, f"It hits on {HITS_THE_WALL_ON}+.")
            if die < HITS_THE_WALL_ON:
                return
            self.rebound = Rebound(tuple(path), None)
            facing = f"Stand at the wall, and face the pitch. {throw_in.HINT}"
            d6 = self._ask_of_the_wall("Off the wall: which way", D6, facing)
            squares = self._ask_of_the_wall("Off the wall: how far", D3, "")
            ended = throw_in.thrown(way_out.square, facing=way_out.facing, d6=d6, squares=squares)
            flown = (way_out.square, ended)
        self.rebound = Rebound((*path, flown[-1]), flown[-1])

    def _ask_of_the_wall(self, title: str, dice: Dice, hint: str) -> int:
        self.wall_dice.append(self._ask(Step(title, dice, hint=hint, is_foreseen=False)))
        return self.wall_dice[-1]

    def _ask(self, step: Step) -> int:
        if len(self.answered) == len(self.numbers):
            raise _Due(step)
        number = self.numbers[len(self.answered)]
        if number not in step.answers:
            raise WrongDice(f"{step.title}: a {step.dice} cannot show {number}.")
        self.answered.append((step, number))
        return number


@lru_cache(maxsize=1024)
def _reroll(kick: Kick, aim: Square, natural: int) -> Step | None:
    if not kick.can_reroll:
        return None
    advice = reroll_advice(kick, aim, natural)
    quality = kick.qualities[natural]
    if advice.goal_if_kept == 1:
        return None
    text = f"{natural} is a fumble." if quality == "fumble" else f"{natural} is {quality}."
    if kick.kind == "field_goal":
        kept = percent(advice.goal_if_kept)
        fresh = percent(advice.goal_if_rerolled)
        text += f" Kept, it scores {kept} of the time; re-rolled, {fresh}."
    text += " Re-roll it." if advice.is_advised else " Keep it."
    title = "Re-roll with Kick?" if "Kick" in kick.skills else "Use a team re-roll?"
    return Step(title=title, dice=TWO_D6, advice=text, should_reroll=advice.is_advised)


def with_the_rest(
    kick: Kick, so_far: Sequence[int], walls: WallStops, *, roll: Callable[[Dice], Roll]
) -> tuple[int, ...]:
    """Returns all the dice of a kick-off, with those that are still due made by `roll`.

    A re-roll is Kick's own and costs nothing, so it is taken if it is advised, or was asked for.
    """
    numbers = list(so_far)
    while step := progress(kick, numbers, walls).due:
        was_asked_for = len(numbers) == len(so_far)
        if step.advice and not (step.should_reroll or was_asked_for):
            numbers.append(KEEP)
        else:
            numbers.append(roll(step.dice).total)
    return tuple(numbers)
