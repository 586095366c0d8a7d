"""The panel in which a kick's dice are tapped, with what a phone needs to go from die to die."""

from functools import lru_cache
from html import escape

import msgspec
from django.utils.safestring import SafeString

from kicking.board import Board
from kicking.picture import flight_path
from pbbl.rules.kicking import commentary
from pbbl.rules.kicking.branches import Branch, branches
from pbbl.rules.kicking.flight import scatter_dice
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.sequence import KEEP
from pbbl.rules.kicking.walls import WallStops
from pbbl.rules.values import Value


class Screen(Value, omit_defaults=True):
    """What the panel shows at one point of a kick. `static/kick-dice.js` reads these fields."""

    leads_to: dict[int, int] = {}  # By the number that is tapped, the index of the next screen.
    title: str = ""
    dice: str = ""
    hint: str = ""
    faces: tuple[int, ...] = ()  # The lowest and the highest.
    advice: str = ""
    should_reroll: bool = False
    words: str = ""
    path: str = ""  # Of the flight, for an SVG. It ends at the ball.

    def has_face(self, number: int) -> bool:
        return bool(self.faces) and self.faces[0] <= number <= self.faces[1]


class DicePanel:
    def __init__(self, board: Board) -> None:
        self.board = board
        about_bounces = board.surroundings.about_bounces
        self.screens = _screens(board.kick, board.numbers, board.walls, about_bounces)
        self.visited = [self.screens[0]]
        for number in board.numbers:
            self.visited.append(self.screens[self.visited[-1].leads_to[number]])
        self.screen = self.visited[-1]

    @property
    def offer(self) -> Screen | None:
        """The re-roll, for as long as it is the last thing that was passed over."""
        return self.visited[-2] if self.board.numbers[-1:] == (KEEP,) else None

    @property
    def faces(self) -> list[tuple[int, bool]]:
        """Every face that a kick's dice have, with whether it is one of those due."""
        return [(number, self.screen.has_face(number)) for number in range(1, 13)]

    @property
    def has_a_scatter(self) -> bool:
        return scatter_dice(self.board.kick) > 0

    @property
    def so_far(self) -> str:
        rolled = zip(self.visited, self.board.rolls, strict=False)
        return " · ".join(f"{screen.dice} {roll}" for screen, roll in rolled if roll.total != KEEP)

    @property
    def as_json(self) -> SafeString:
        # As an element's text, its many quotes need no escaping.
        return SafeString(escape(msgspec.json.encode(self.screens).decode(), quote=False))


@lru_cache(maxsize=256)
def _screens(
    kick: Kick, rolled: tuple[int, ...], walls: WallStops, about_bounces: str
) -> list[Screen]:
    return [_screen(kick, branch, about_bounces) for branch in branches(kick, rolled, walls)]


def _screen(kick: Kick, branch: Branch, about_bounces: str) -> Screen:
    screen = Screen(
        leads_to=branch.leads_to,
        words=commentary.what_now(kick, branch.so_far, about_bounces=about_bounces),
        path=flight_path(kick, branch.so_far),
    )
    step = branch.so_far.due
    if step is None:
        return screen
    return screen.but(
        title=step.title,
        dice=str(step.dice),
        hint=step.hint,
        faces=(step.dice.totals[0], step.dice.totals[-1]),
        advice=step.advice,
        should_reroll=step.should_reroll,
    )
