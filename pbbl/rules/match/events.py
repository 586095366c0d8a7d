"""The log of a match. It only grows: a later event strikes, replaces or precedes an earlier."""

from collections.abc import Sequence
from typing import Literal

from pbbl.rules.dice import Roll
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match.snapshot import Side
from pbbl.rules.values import Value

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


class Feat(Value, tag="feat"):
    kind: FeatKind
    side: Side
    player: str


class Casualty(Value, tag="casualty"):
    side: Side  # The victim's.
    player: str
    cause: Cause
    by: str | None = None  # An opponent.


class Kicked(Value, tag="kicked"):
    """A kick with its dice. With no kick, it is a field goal that was simply missed."""

    side: Side
    player: str
    kick: Kick | None = None
    dice: tuple[int, ...] = ()  # Only the numbers: the board's address cannot prove who rolled.


class Answer(Value, tag="answer"):
    """Dice or a stated outcome. It keeps its title, to be readable once its prompt has gone."""

    prompt: str
    title: str
    roll: Roll | None = None
    choice: str | None = None


class FinalWhistle(Value, tag="final_whistle"):
    pass


class Strike(Value, tag="strike"):
    event: str


Deed = Feat | Casualty | Kicked
Play = Deed | FinalWhistle
Body = Play | Answer | Strike


class Event(Value):
    id: str
    body: Body
    replaces: str | None = None
    before: str | None = None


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
