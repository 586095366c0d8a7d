"""What is told of a match: its lines, its kicks, and the card for a drive."""

from pbbl.rules.kicking.kick import KINDS, Kick, Kind
from pbbl.rules.match.events import Author
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.sides import Side
from pbbl.rules.throw_in import Arrow
from pbbl.rules.values import Value
from pbbl.rules.words import counted

OVERTIME = 3
HALVES = {1: "First half", 2: "Second half", OVERTIME: "Overtime"}
TURNS = range(1, 9)

_MAJOR = {
    "touchdown",
    "field_goal",
    "completion",
    "interception",
    "casualty",
    "death",
    "sent_off",
    "collapse",
    "final_whistle",
    "new_half",
    "mvp",
    "raised",
    "note",
}
_AUTHORS = {"home": "the home coach", "away": "the away coach", "commissioner": "the commissioner"}


class Line(Value):
    """One line of the timeline."""

    event: str  # Empty for what follows from the rosters alone.
    kind: str
    text: str
    side: Side | None = None
    dice: str = ""
    score: tuple[int, int] | None = None
    player: str = ""  # The name of the one that it is about, if that is known.
    half: int = 0
    turn: int = 0  # Known only while the coaches track turns.
    author: Author | None = None
    is_decision: bool = False
    stands_out: bool = False  # In the timeline and the report, whatever its kind.
    arrow: Arrow | None = None  # Where a ball went, for a small picture.

    @property
    def is_major(self) -> bool:
        """Whether it is a main event of the match, such as a score or a casualty."""
        return self.stands_out or self.kind in _MAJOR

    @property
    def entered_by(self) -> str:
        """Who logged it, such as "the home coach", or "" if that is not one person."""
        return _AUTHORS.get(self.author or "", "")

    @property
    def was_decided_by_proxy(self) -> bool:
        """Whether it is one coach's decision, and somebody else entered it."""
        return self.is_decision and self.author not in (self.side, "both", None)


class CardLine(Value):
    """A line of the card for a drive: a reminder, a roll on offer, or a roll's result."""

    title: str
    text: str
    prompt: Prompt | None = None
    is_result: bool = False
    is_the_kick_off: bool = False
    see_also: tuple[str, ...] = ()  # The keys of the rules that it comes of.


class Attempt(Value):
    """A kick, for the records. A bare result has no `kick`."""

    side: Side
    player: str
    outcome: str
    kick: Kick | None
    kind: Kind = "field_goal"

    def __str__(self) -> str:
        parts = [KINDS[self.kind].lower()]
        if self.kick:
            parts.append(counted(self.kick.squares, "square"))
        if self.kind == "field_goal":
            parts.append("scored" if self.outcome == "goal" else "missed")
        return ", ".join(parts)


class Problem(Value):
    """A logged event that conflicts with the rest, and stops the match being confirmed."""

    event: str
    text: str
    is_a_play: bool = True  # And so can be corrected, as well as undone.
