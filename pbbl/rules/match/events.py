"""The log of a match. It only grows: a later event strikes, replaces or precedes an earlier."""

from collections.abc import Sequence
from typing import Literal

from pbbl.rules.dice import Roll
from pbbl.rules.kicking.kick import Kick, Kind
from pbbl.rules.match.inducements import Basket
from pbbl.rules.sides import Side
from pbbl.rules.values import Value

UNKNOWN = "unknown"  # In place of a player or a figure, where the coaches say that they forgot.

FeatKind = Literal["touchdown", "field_goal", "completion", "interception"]
FEATS: dict[FeatKind, str] = {
    "touchdown": "Touchdown",
    "field_goal": "Field goal",
    "completion": "Completion",
    "interception": "Interception",
}
Cause = Literal["block", "foul", "crowd", "weapon", "fall"]
CAUSES: dict[Cause, str] = {
    "block": "A block",
    "foul": "A foul",
    "crowd": "The crowd",
    "weapon": "A weapon",
    "fall": "A fall",
}
Ruling = Literal["stands", "home", "away", "replay"]
Author = Literal["home", "away", "both", "commissioner"]  # "both" coaches both teams.


class Feat(Value, tag="feat"):
    kind: FeatKind
    side: Side
    player: str


class Casualty(Value, tag="casualty"):
    side: Side  # The victim's.
    player: str
    cause: Cause
    by: str | None = None  # An opponent.
    harms: tuple[str, ...] | None = None  # From paper: how he ended, after any healing.


class Kicked(Value, tag="kicked"):
    """A kick with its dice. With no kick it is a bare result, and a field goal was missed."""

    side: Side
    player: str
    kick: Kick | None = None
    dice: tuple[int, ...] = ()  # Only the numbers: the board's address cannot prove who rolled.
    bare_kind: Kind = "field_goal"

    @property
    def kind(self) -> Kind:
        return self.kick.kind if self.kick else self.bare_kind


class KnockedOut(Value, tag="knocked_out"):
    side: Side
    player: str


class SentOff(Value, tag="sent_off"):
    side: Side
    player: str


class Pushed(Value, tag="pushed"):
    side: Side
    player: str
    edge: str


class Booted(Value, tag="booted"):
    side: Side  # The target's.
    player: str
    by: str


class Note(Value, tag="note"):
    text: str


class NewHalf(Value, tag="new_half"):
    half: int  # The third is overtime.


class Turn(Value, tag="turn"):
    number: int


class Paused(Value, tag="paused"):
    is_paused: bool


class Skipped(Value, tag="skipped"):
    """The coaches move on past these steps before kick-off. They can still be filled in."""

    steps: tuple[str, ...]


class OnPaper(Value, tag="on_paper"):
    """The match is reported afterwards: its events have no order, and totals stand for dice."""


class PlayedOn(Value, tag="played_on"):
    """The day of the match, in its league's time zone. The last one logged counts."""

    day: str  # As 2027-03-31.


class FinalWhistle(Value, tag="final_whistle"):
    conceded_by: Side | None = None
    was_forced: bool = False  # He had too few players to set up.


class Abandoned(Value, tag="abandoned"):
    """The commissioner's ruling on an unfinished match, and which of its effects stand."""

    result: Ruling
    injuries: bool = True
    points: bool = True
    collapses: bool = True


class Answer(Value, tag="answer"):
    """Dice or a stated outcome. It keeps its title, to be readable once its prompt has gone."""

    prompt: str
    title: str
    roll: Roll | None = None
    choice: str | None = None
    amount: int | None = None
    basket: Basket | None = None


class Strike(Value, tag="strike"):
    event: str


Deed = Feat | Casualty | Kicked | KnockedOut | SentOff | Pushed | Booted
Ending = FinalWhistle | Abandoned
Play = Deed | Ending | Note | NewHalf | Turn | Paused | Skipped | OnPaper | PlayedOn
Body = Play | Answer | Strike


class Event(Value):
    id: str
    body: Body
    replaces: str | None = None
    before: str | None = None
    author: Author | None = None


def names_an_opponent(cause: str) -> bool:
    return cause in ("block", "foul", "weapon")


def may_be_the_same(one: Body, other: Body) -> bool:
    """Whether two coaches could mean one happening by these. They may differ on who did it."""
    if isinstance(one, Feat | Kicked) and isinstance(other, Feat | Kicked):
        return (one.kind, one.side) == (other.kind, other.side)
    if isinstance(one, Deed) and isinstance(other, Deed) and type(one) is type(other):
        return (one.side, one.player) == (other.side, other.player)
    return False


def in_order_of_play(log: Sequence[Event]) -> tuple[list[Event], list[Event]]:
    """The events that stand, and those struck or replaced."""
    placed: list[Event] = []
    gone: set[str] = set()
    for event in log:
        if isinstance(event.body, Strike):
            gone.add(event.body.event)
            continue
        if event.replaces:
            gone.add(event.replaces)
        # Struck events keep their place until the end, so that they can still be an anchor.
        anchor = event.replaces or event.before
        places = (n for n, each in enumerate(placed) if each.id == anchor)
        placed.insert(next(places, len(placed)) if anchor else len(placed), event)
    return [e for e in placed if e.id not in gone], [e for e in placed if e.id in gone]


def originals(log: Sequence[Event]) -> dict[str, str]:
    """For each replacement, the first event of its chain."""
    first: dict[str, str] = {}
    for event in log:
        if event.replaces:
            first[event.id] = first.get(event.replaces, event.replaces)
    return first
