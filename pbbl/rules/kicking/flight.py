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
    """The dice given do not fit the kick. The message says which dice it needs."""


class Flight(Value):
    """Where a kicked ball went, and what came of it."""

    quality: Quality
    outcome: Outcome
    reached: Square  # Before the shank.
    ended: Square  # Perhaps off the pitch.
    shank: int  # To his right, or below zero to his left.

    @property
    def square(self) -> Square | None:
        """The square where the ball lands, or None for any other outcome."""
        return self.ended if self.outcome == "lands" else None


def scatter_dice(kick: Kick) -> int:
    """Returns how many D8 move the target before the Kick Roll."""
    return 3 if BOOMING in kick.using else 0


def shank_dice(kick: Kick, quality: Quality) -> dict[str, int]:
    """Returns the sides of each die that shanks the kick, in order, under its label."""
    if quality == "fumble":
        return {}
    dice = {}
    if quality == "inaccurate":
        dice["Inaccurate"] = 6
    if STRONG_LEG in kick.using:
        dice[STRONG_LEG] = 3
    if kick.weather in ("blustery", "hurricane"):
        dice["The wind"] = 3
    return dice


def goes_full_length(kick: Kick, quality: Quality) -> bool:
    """Whether a kick of that quality flies its whole distance, not half of it."""
    if quality == "fumble":
        return False
    return quality == "accurate" or BOOMING in kick.using or SPECIALIST in kick.using


def fly(kick: Kick, aim: Square, quality: Quality, is_even: bool, shank_total: int) -> Flight:
    """Returns the flight of a kick whose dice are known. `aim` is the target after any scatter."""
    if quality == "fumble":
        outcome: Outcome = "touchback" if kick.kind == "kickoff" else "fumble"
        return Flight(
            quality=quality, outcome=outcome, reached=kick.origin, ended=kick.origin, shank=0
        )
    is_full = goes_full_length(kick, quality)
    reached = aim if is_full else _halved(kick)
    shank = shank_total // 2 if SPECIALIST in kick.using else shank_total
    if not is_even:
        shank = -shank
    right_x, right_y = _his_right(kick)
    ended = reached[0] + right_x * shank, reached[1] + right_y * shank
    return Flight(
        quality=quality,
        outcome=_outcome(kick, ended, is_full),
        reached=reached,
        ended=ended,
        shank=shank,
    )


def resolve(
    kick: Kick, *, roll: int, scatter: Sequence[int] = (), shank: Sequence[int] = ()
) -> Flight:
    """Returns the flight for these dice, or raises `WrongDice`.

    `roll` is the natural Kick Roll, after any re-roll.
    """
    if not 2 <= roll <= 12:
        raise WrongDice("The Kick Roll is two dice, each 1 to 6.")
    _check("scatter", scatter, [8] * scatter_dice(kick))
    quality = kick.qualities[roll]
    _check("shank", shank, list(shank_dice(kick, quality).values()))
    return fly(
        kick,
        aim=scattered(kick, scatter),
        quality=quality,
        is_even=roll % 2 == 0,
        shank_total=sum(shank),
    )


def scattered(kick: Kick, scatter: Sequence[int]) -> Square:
    """Returns the kick's target after these D8 of scatter."""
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
    half = kick.distance // 2
    squares = kick.squares

    def part(step: int) -> int:  # To the nearest square, with halves towards the kicker.
        size = (2 * abs(step) * half + squares - 1) // (2 * squares)
        return size if step > 0 else -size

    x, y = kick.origin
    return x + part(kick.target[0] - x), y + part(kick.target[1] - y)


def _his_right(kick: Kick) -> Square:
    """Returns the step of one square to the kicker's right, as he faces the target."""
    if kick.kind != "punt":
        return 0, 1
    along = kick.target[0] - kick.origin[0]
    across = kick.target[1] - kick.origin[1]
    if abs(along) >= abs(across):
        return (0, 1) if along > 0 else (0, -1)
    return (-1, 0) if across > 0 else (1, 0)


def _outcome(kick: Kick, ended: Square, is_full: bool) -> Outcome:
    if kick.kind == "field_goal" and is_full and ended[0] >= pitch.LENGTH:
        return "goal" if (pitch.LENGTH, ended[1]) in pitch.GOAL else "out"
    if kick.kind == "kickoff":
        is_in_their_half = pitch.is_on_the_pitch(ended) and ended[0] > pitch.LAST_OF_OWN_HALF
        return "lands" if is_in_their_half else "touchback"
    return "lands" if pitch.is_on_the_pitch(ended) else "out"
