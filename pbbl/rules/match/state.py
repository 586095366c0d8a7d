"""What the referee knows about a match. It is built afresh from the log each time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match.events import FEATS
from pbbl.rules.match.prompts import Desk, Prompt, Reply
from pbbl.rules.match.snapshot import Side, Snapshot, other
from pbbl.rules.money import Item
from pbbl.rules.season.table import Outcome, outcome_of
from pbbl.rules.stadiums.gate import Gate
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.player import Player
from pbbl.rules.values import Value

Phase = Literal["before", "playing", "after"]
_PHASE_NAMES = {"before": "Before kick-off", "playing": "Live", "after": "Full time, unconfirmed"}
_MAJOR = {*FEATS, "casualty", "death", "collapse", "final_whistle", "mvp"}


class Line(Value):
    """One line of the timeline."""

    event: str
    kind: str
    text: str
    side: Side | None = None
    dice: str = ""
    score: tuple[int, int] | None = None

    @property
    def is_major(self) -> bool:
        return self.kind in _MAJOR


class Attempt(Value):
    """A kick, for the records. A bare result has no `kick`."""

    side: Side
    player: str
    outcome: str
    kick: Kick | None


class Problem(Value):
    event: str
    text: str


@dataclass
class SideState:
    name: str
    players: dict[str, Player]
    score: int = 0
    deeds: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    injuries: defaultdict[str, list[Injury]] = field(default_factory=lambda: defaultdict(list))
    out: set[str] = field(default_factory=set)
    kills: int = 0
    apothecaries_used: int = 0
    fan_factor_steps: list[int] = field(default_factory=list)
    fans_lost_to_collapses: int = 0
    gold: list[Item] = field(default_factory=list)

    @property
    def available(self) -> list[Player]:
        return [player for player in self.players.values() if player.id not in self.out]

    @property
    def dead(self) -> set[str]:
        return {
            player
            for player, injuries in self.injuries.items()
            if any(injury.is_death for injury in injuries)
        }

    def total(self, deed: str) -> int:
        return sum(deeds[deed] for deeds in self.deeds.values())


@dataclass
class MatchState:
    snapshot: Snapshot
    venue: Venue
    desk: Desk
    home: SideState
    away: SideState
    phase: Phase = "before"
    shoot_out_winner: Side | None = None
    gate: Gate | None = None
    edges: dict[int, str] = field(default_factory=dict)  # By piece number.
    shakes: int = 0  # The scores that have tested the stands.
    repairs: dict[int, int] = field(default_factory=dict)  # By piece number.
    attempts: list[Attempt] = field(default_factory=list)
    timeline: list[Line] = field(default_factory=list)
    struck: list[Line] = field(default_factory=list)
    void: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def side(self, side: Side) -> SideState:
        return self.home if side == "home" else self.away

    def outcome(self, side: Side) -> Outcome:
        if self.shoot_out_winner:
            return "win" if side == self.shoot_out_winner else "loss"
        return outcome_of(self.side(side).score, self.side(other(side)).score)

    @property
    def phase_name(self) -> str:
        return _PHASE_NAMES[self.phase]

    @property
    def due(self) -> list[Prompt]:
        return self.desk.due

    @property
    def can_be_confirmed(self) -> bool:
        return self.phase == "after" and not self.due and not self.problems

    def note(self, reply: Reply, text: str, *, kind: str = "") -> None:
        prompt, roll = reply.prompt, reply.answer.roll
        dice = f"{prompt.dice}: {roll}" if roll else ""
        self.timeline.append(Line(reply.event, kind or prompt.rule, text, prompt.side, dice))
