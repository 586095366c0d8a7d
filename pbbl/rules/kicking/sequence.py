"""The dice of a kick, asked for one at a time."""

from collections.abc import Callable, Sequence

from pbbl.rules import throw_in
from pbbl.rules.dice import D3, D6, TWO_D6, Dice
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
from pbbl.rules.kicking.walls import HITS_THE_WALL_ON, Rebound, Walls, exit_of, meets_the_wall
from pbbl.rules.values import Value
from pbbl.rules.words import percent

KEEP = 0  # The answer that turns a re-roll down.


class Step(Value):
    """One roll that a kick asks for."""

    title: str
    dice: Dice
    advice: str = ""  # Only the re-roll has any.
    should_reroll: bool = False

    def accepts(self, number: int) -> bool:
        """Whether the number answers this step: a possible total, or `KEEP` for a re-roll."""
        return number in self.dice.totals or (number == KEEP and bool(self.advice))


class Progress(Value):
    """The steps answered so far, the next one, and the flight once that is known.

    A step that is due after the flight is the wall's, and may be left to the table.
    """

    answered: tuple[tuple[Step, int], ...]
    due: Step | None = None
    flight: Flight | None = None
    rebound: Rebound | None = None

    def outcome(self, kick: Kick) -> Outcome | None:
        """Returns what the kick has come to, after the wall if that was rolled."""
        if self.rebound:
            return self.rebound.outcome(kick)
        return self.flight.outcome if self.flight else None


class _Due(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


def progress(kick: Kick, numbers: Sequence[int], walls: Walls = "") -> Progress:
    """Returns how far these numbers take the kick. Raises `WrongDice` if one does not fit."""
    answered: list[tuple[Step, int]] = []

    def ask(step: Step) -> int:
        if len(answered) == len(numbers):
            raise _Due(step)
        number = numbers[len(answered)]
        if not step.accepts(number):
            raise WrongDice(f"{step.title}: a {step.dice} cannot show {number}.")
        answered.append((step, number))
        return number

    flight = None
    rebound = None
    try:
        scatter = [
            ask(Step(f"Scatter {n + 1} of 3", Dice((8,)))) for n in range(scatter_dice(kick))
        ]
        roll = ask(Step("The Kick Roll", TWO_D6))
        if offer := _reroll(kick, scattered(kick, scatter), roll):
            roll = ask(offer) or roll
        causes = shank_dice(kick, kick.qualities[roll])
        shank = [ask(Step(f"Shank: {cause}", Dice((sides,)))) for cause, sides in causes.items()]
        flight = resolve(kick, roll=roll, scatter=scatter, shank=shank)
        if meets_the_wall(kick, flight, walls):
            rebound = _off_the_wall((kick.origin, flight.reached, flight.ended), ask)
    except _Due as due:
        return Progress(tuple(answered), due=due.step, flight=flight)
    if len(numbers) > len(answered):
        raise WrongDice("That is more dice than this kick needs.")
    return Progress(tuple(answered), flight=flight, rebound=rebound)


def _off_the_wall(flown: Sequence[Square], ask: Callable[[Step], int]) -> Rebound:
    """Follows a ball that has left the pitch. If it leaves again, it meets the wall again."""
    path: list[Square] = []
    while not is_on_the_pitch(flown[-1]):
        way_out = exit_of(flown)
        path.append(way_out.square)
        if ask(Step(f"The wall: it hits on {HITS_THE_WALL_ON}+", D6)) < HITS_THE_WALL_ON:
            return Rebound((*path, flown[-1]), None)
        d6 = ask(Step("Off the wall: which way", D6))
        squares = ask(Step("Off the wall: how far", D3))
        ended = throw_in.thrown(way_out.square, facing=way_out.facing, d6=d6, squares=squares)
        flown = (way_out.square, ended)
    return Rebound((*path, flown[-1]), flown[-1])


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
