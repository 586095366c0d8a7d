"""Each kind of play that the console can send: its tile, and how its fields make the play."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Literal, TypedDict

from pbbl.rules.kicking.boot_attack import can_boot
from pbbl.rules.match.events import Play, PlayedOn, Skipped
from pbbl.rules.match.plays.booted import Booted
from pbbl.rules.match.plays.casualty import Casualty, Cause
from pbbl.rules.match.plays.clock import NewHalf, Paused, Turn
from pbbl.rules.match.plays.feat import FEATS, Feat, FeatKind
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.match.plays.knocked_out import KnockedOut
from pbbl.rules.match.plays.note import Note
from pbbl.rules.match.plays.pushed import Pushed
from pbbl.rules.match.plays.requested import Requested
from pbbl.rules.match.plays.reroll_used import RerollUsed
from pbbl.rules.match.plays.sent_off import SentOff
from pbbl.rules.match.plays.touchback import Touchback
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side


class Fields(TypedDict):
    """The cleaned data of `PlayForm`. Only what a tap `needs` is sure to be filled in."""

    player: tuple[Side, str]
    subject: tuple[Side, str]
    cause: Cause
    edge: str
    missed: bool
    number: int
    text: str
    steps: tuple[str, ...]
    day: date
    rule: str
    side: Side


@dataclass(frozen=True, kw_only=True)
class Tap:
    """A play that a button of its own sends. Taps that wait on a phone hold its kind."""

    kind: str
    play: Callable[[Fields], Play]
    needs: tuple[str, ...] = ()  # The fields that it cannot do without.


@dataclass(frozen=True, kw_only=True)
class Tile(Tap):
    """A play in the console's grid. By default its picker asks for one player."""

    name: str
    icon: str = "note"  # A symbol of `static/icons.svg`.
    needs: tuple[str, ...] = ("player",)
    asks: Literal["player", "subject", ""] = "player"  # What the picker shows first.
    question: str = "who?"
    is_rare: bool = True  # And so behind More.
    is_offered: Callable[[MatchState], bool] = lambda state: True


def _has_kicking(state: MatchState) -> bool:
    return state.snapshot.rules.kicking


def _anyone_can_boot(state: MatchState) -> bool:
    players = (player for side in SIDES for player in state.side(side).available)
    return _has_kicking(state) and any(can_boot(player) for player in players)


def _feat_tile(kind: FeatKind) -> Tile:
    return Tile(
        kind=kind,
        name=FEATS[kind],
        icon=kind,
        is_rare=False,
        play=lambda fields: Feat(kind, *fields["player"]),
    )


def _field_goal(fields: Fields) -> Play:
    if fields["missed"]:
        return Kicked(*fields["player"], bare_kind="field_goal")
    return Feat("field_goal", *fields["player"])


def _casualty(fields: Fields) -> Play:
    _, culprit = fields["player"] or (None, None)
    return Casualty(*fields["subject"], cause=fields["cause"], by=culprit)


def _boot_attack(fields: Fields) -> Play:
    _, attacker = fields["player"]
    return Booted(*fields["subject"], by=attacker)


TILES = [
    _feat_tile("touchdown"),
    Tile(
        kind="casualty",
        name="Casualty",
        icon="casualty",
        asks="subject",
        question="who is hurt?",
        needs=("subject", "cause"),
        is_rare=False,
        play=_casualty,
    ),
    Tile(
        kind="field_goal",
        name=FEATS["field_goal"],
        icon="field_goal",
        is_rare=False,
        is_offered=_has_kicking,
        play=_field_goal,
    ),
    _feat_tile("completion"),
    _feat_tile("interception"),
    Tile(
        kind="knocked_out",
        name="Knock-out",
        icon="knocked_out",
        play=lambda fields: KnockedOut(*fields["player"]),
    ),
    Tile(
        kind="sent_off",
        name="Sent off",
        icon="sent_off",
        play=lambda fields: SentOff(*fields["player"]),
    ),
    Tile(
        kind="pushed",
        name="Into the crowd",
        icon="pushed",
        asks="subject",
        needs=("subject", "edge"),
        play=lambda fields: Pushed(*fields["subject"], fields["edge"]),
    ),
    Tile(
        kind="punt",
        name="Punt",
        icon="punt",
        is_offered=_has_kicking,
        play=lambda fields: Kicked(*fields["player"], bare_kind="punt"),
    ),
    Tile(
        kind="kickoff",
        name="Kick-off",
        icon="kickoff",
        is_offered=_has_kicking,
        play=lambda fields: Kicked(*fields["player"], bare_kind="kickoff"),
    ),
    Tile(
        kind="booted",
        name="Boot Attack",
        icon="booted",
        asks="subject",
        question="on whom?",
        needs=("subject", "player"),
        is_offered=_anyone_can_boot,
        play=_boot_attack,
    ),
    Tile(
        kind="turn",
        name="Turn",
        icon="turn",
        asks="",
        question="which?",
        needs=("number",),
        play=lambda fields: Turn(fields["number"]),
    ),
    Tile(
        kind="note",
        name="Note",
        asks="",
        question="write it",
        needs=("text",),
        play=lambda fields: Note(fields["text"]),
    ),
]

_BUTTONS = [
    Tap(kind="new_half", needs=("number",), play=lambda fields: NewHalf(fields["number"])),
    Tap(kind="reroll", needs=("side",), play=lambda fields: RerollUsed(fields["side"])),
    Tap(kind="touchback", play=lambda fields: Touchback()),
    Tap(kind="request", needs=("rule",), play=lambda fields: Requested(fields["rule"])),
    Tap(kind="pause", play=lambda fields: Paused(True)),
    Tap(kind="resume", play=lambda fields: Paused(False)),
    Tap(kind="skip", needs=("steps",), play=lambda fields: Skipped(fields["steps"])),
    Tap(kind="played_on", needs=("day",), play=lambda fields: PlayedOn(fields["day"].isoformat())),
]


def taps_by_kind() -> dict[str, Tap]:
    return {tap.kind: tap for tap in (*TILES, *_BUTTONS)}
