"""The dice of a kick, asked for one at a time."""

from collections.abc import Sequence

from pbbl.rules.dice import TWO_D6, Dice
from pbbl.rules.kicking.flight import (
    Flight,
    WrongDice,
    resolve,
    scatter_dice,
    scattered,
    shank_dice,
)
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.odds import reroll_advice
from pbbl.rules.kicking.pitch import Square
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
    """The steps answered so far, and either the next step or the finished flight."""

    answered: tuple[tuple[Step, int], ...]
    due: Step | None = None
    flight: Flight | None = None


class _Due(Exception):
    def __init__(self, step: Step) -> None:
        self.step = step


def progress(kick: Kick, numbers: Sequence[int]) -> Progress:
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

    try:
        scatter = [
            ask(Step(f"Scatter {n + 1} of 3", Dice((8,)))) for n in range(scatter_dice(kick))
        ]
        roll = ask(Step("The Kick Roll", TWO_D6))
        if offer := _reroll(kick, scattered(kick, scatter), roll):
            roll = ask(offer) or roll
        causes = shank_dice(kick, kick.qualities[roll])
        shank = [ask(Step(f"Shank: {cause}", Dice((sides,)))) for cause, sides in causes.items()]
    except _Due as due:
        return Progress(tuple(answered), due=due.step)
    if len(numbers) > len(answered):
        raise WrongDice("That is more dice than this kick needs.")
    return Progress(tuple(answered), flight=resolve(kick, roll=roll, scatter=scatter, shank=shank))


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
