"""Where the ball goes. The resolver and the odds are both built from these steps."""

from collections.abc import Sequence
from typing import Literal

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.kick import BOOMING, SPECIALIST, STRONG_LEG, Kick, Quality
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value

Outcome = Literal["goal", "lands", "out", "touchback", "fumble"]
OUTCOMES: tuple[Outcome, ...] = ("goal", "lands", "out", "touchback", "fumble")


class WrongDice(ValueError):
    """The message says which dice the kick needs."""


class Flight(Value):
    quality: Quality
    outcome: Outcome
    reached: Square  # Before the shank.
    ended: Square  # Perhaps off the pitch.
    shank: int  # To his right, or below zero to his left.

    @property
    def square(self) -> Square | None:
        return self.ended if self.outcome == "lands" else None


def scatter_dice(kick: Kick) -> int:
    return 3 * (BOOMING in kick.using)


def shank_dice(kick: Kick, quality: Quality) -> dict[str, int]:
    """The sides of each die, in order, by its cause."""
    if quality == "fumble":
        return {}
    dice = {
        "Inaccurate": 6 * (quality == "inaccurate"),
        STRONG_LEG: 3 * (STRONG_LEG in kick.using),
        "The wind": 3 * (kick.weather in ("blustery", "hurricane")),
    }
    return {cause: sides for cause, sides in dice.items() if sides}


def goes_full_length(kick: Kick, quality: Quality) -> bool:
    if quality == "fumble":
        return False
    return quality == "accurate" or BOOMING in kick.using or SPECIALIST in kick.using


def fly(kick: Kick, aim: Square, quality: Quality, is_even: bool, shank_total: int) -> Flight:
    """`aim` is the target after any scatter."""
    if quality == "fumble":
        outcome: Outcome = "touchback" if kick.kind == "kickoff" else "fumble"
        return Flight(quality, outcome, kick.origin, kick.origin, 0)
    is_full = goes_full_length(kick, quality)
    reached = aim if is_full else _halved(kick)
    shank = (shank_total // 2 if SPECIALIST in kick.using else shank_total) * (1 if is_even else -1)
    right_x, right_y = _his_right(kick)
    ended = reached[0] + right_x * shank, reached[1] + right_y * shank
    return Flight(quality, _outcome(kick, ended, is_full), reached, ended, shank)


def resolve(
    kick: Kick, *, roll: int, scatter: Sequence[int] = (), shank: Sequence[int] = ()
) -> Flight:
    """`roll` is the final, natural Kick Roll."""
    if not 2 <= roll <= 12:
        raise WrongDice("The Kick Roll is two dice, each 1 to 6.")
    _check("scatter", scatter, [8] * scatter_dice(kick))
    quality = kick.qualities[roll]
    _check("shank", shank, list(shank_dice(kick, quality).values()))
    return fly(kick, scattered(kick, scatter), quality, roll % 2 == 0, sum(shank))


def scattered(kick: Kick, scatter: Sequence[int]) -> Square:
    aim = kick.target
    for die in scatter:
        aim = pitch.moved(aim, pitch.SCATTER[die])
    return aim


def _check(name: str, dice: Sequence[int], sides: Sequence[int]) -> None:
    if len(dice) != len(sides):
        wanted = ", ".join(f"D{each}" for each in sides) or "no dice"
        raise WrongDice(f"The {name} of this kick takes {wanted}, and {len(dice)} were given.")
    for die, most in zip(dice, sides, strict=True):
        if not 1 <= die <= most:
            raise WrongDice(f"A D{most} for the {name} cannot show {die}.")


def _halved(kick: Kick) -> Square:
    half, squares = kick.distance // 2, kick.squares

    def part(step: int) -> int:  # To the nearest square, with halves towards the kicker.
        size = (2 * abs(step) * half + squares - 1) // (2 * squares)
        return size if step > 0 else -size

    x, y = kick.origin
    return x + part(kick.target[0] - x), y + part(kick.target[1] - y)


def _his_right(kick: Kick) -> Square:
    if kick.kind != "punt":
        return 0, 1
    dx, dy = kick.target[0] - kick.origin[0], kick.target[1] - kick.origin[1]
    if abs(dx) >= abs(dy):
        return 0, 1 if dx > 0 else -1
    return -1 if dy > 0 else 1, 0


def _outcome(kick: Kick, ended: Square, is_full: bool) -> Outcome:
    if kick.kind == "field_goal" and is_full and ended[0] >= pitch.LENGTH:
        return "goal" if (pitch.LENGTH, ended[1]) in pitch.GOAL else "out"
    if kick.kind == "kickoff":
        return (
            "lands"
            if pitch.is_on_the_pitch(ended) and ended[0] > pitch.LAST_OF_OWN_HALF
            else "touchback"
        )
    return "lands" if pitch.is_on_the_pitch(ended) else "out"
