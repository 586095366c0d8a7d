"""What the referee knows about a match. It is built afresh from the log each time."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from pbbl.rules.hooks import Moment, RollFor, Rule
from pbbl.rules.house.outcomes import Facts
from pbbl.rules.match.events import Abandoned, Ending, Event, FinalWhistle
from pbbl.rules.match.prompts import Prompt, PromptQueue, Reply
from pbbl.rules.match.side_state import SideState
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.timeline import HALVES, OVERTIME, Attempt, CardLine, Line, Problem
from pbbl.rules.money import Item
from pbbl.rules.season.table import Outcome, outcome_of
from pbbl.rules.sides import SIDES, Side, other
from pbbl.rules.stadiums.effects import PitchWorn
from pbbl.rules.stadiums.gate import Gate
from pbbl.rules.stadiums.ground import Debt, PieceStatus, ground_status
from pbbl.rules.stadiums.record import Credit, Service
from pbbl.rules.stadiums.venue import Venue
from pbbl.rules.stadiums.weather import Weather
from pbbl.rules.teams.player import Player
from pbbl.rules.values import Value

Phase = Literal["before", "playing", "after"]
Span = Literal["drive", "half"]


class Death(Value):
    """A player's death in this match, with its cause and any killer."""

    side: Side  # The victim's.
    victim: Player
    cause: str
    killer: Player | None


class Score(Value):
    """A touchdown or a field goal."""

    event: str
    side: Side
    is_touchdown: bool
    shakes_the_stands: bool


class Obstacle(Value):
    """Something that a coach has placed on the pitch."""

    kind: str
    x: int
    y: int


@dataclass
class MatchState:
    """A match as its log leaves it. Rules read it, change it, and ask their prompts through it."""

    snapshot: Snapshot
    venue: Venue  # As it stands now: a collapse changes it at once.
    prompts: PromptQueue
    home: SideState
    away: SideState
    is_on_paper: bool = False
    played_on: str = ""  # As 2027-03-31. Empty if the coaches have not said.
    phase: Phase = "before"
    step: str = ""  # Before kick-off, the one that the coaches have reached.
    steps: dict[str, str] = field(default_factory=dict)  # Their titles, in order.
    skipped: set[str] = field(default_factory=set)
    half: int = 1
    turn: int = 0
    drive: int = 0
    drive_cause: str = ""  # The id of the event that led to this drive. The first has none.
    kicking: Side | None = None  # In this drive, if that is known.
    kick_offs: dict[str, Event] = field(default_factory=dict)  # Or touchbacks, by `drive_cause`.
    kick_off_line: int = 0  # Where in the timeline this drive's kick-off belongs.
    drive_has_begun: bool = False
    taken_off: dict[tuple[Side, str], str] = field(default_factory=dict)  # By which event.
    is_paused: bool = False
    opening_sky: Weather | None = None  # With the stadium rules.
    opening_weather: str = ""  # What it played as. Empty if it is not known.
    weather: str = ""
    switched_off: set[str] = field(default_factory=set)  # The keys of rules.
    gate: Gate | None = None
    has_seat_income: bool = False  # It has been paid, if the seats earn any.
    edges: dict[int, str] = field(default_factory=dict)  # By piece number.
    obstacles: list[Obstacle] = field(default_factory=list)
    kicked_first: Side | None = None
    toss_choices: dict[Side, str] = field(default_factory=dict)
    for_the_match: dict[str, str] = field(default_factory=dict)  # Notes for the console, by title.
    for_the_drive: dict[str, str] = field(default_factory=dict)
    shakes: int = 0  # The scores that have tested the stands.
    had_a_hurricane: bool = False
    untested: set[int] = field(default_factory=set)  # On paper: stands with a roll not entered.
    repairs: list[Debt] = field(default_factory=list)
    credits: list[Credit] = field(default_factory=list)  # For the record of the home ground.
    deaths: list[Death] = field(default_factory=list)
    ending: Ending | None = None
    shoot_out_winner: Side | None = None
    wear: PitchWorn | None = None
    attempts: list[Attempt] = field(default_factory=list)
    card: list[CardLine] = field(default_factory=list)
    follow_ups: list[Prompt] = field(default_factory=list)  # Optional, from the last play.
    timeline: list[Line] = field(default_factory=list)
    struck: list[Line] = field(default_factory=list)
    void: list[Line] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    facts: dict[object, dict[Side, Facts]] = field(
        default_factory=dict
    )  # By moment, for own rules.
    if_the_drive_is_not_played: list[Callable[[], object]] = field(
        default_factory=list, compare=False
    )
    _expiring: list[tuple[Span, Callable[[], object]]] = field(default_factory=list, compare=False)
    _roster_values: dict[tuple[Side, int], int] = field(default_factory=dict, compare=False)

    def side(self, side: Side) -> SideState:
        """Returns the state of the team on that side."""
        return self.home if side == "home" else self.away

    @property
    def kick_off(self) -> Event | None:
        """This drive's kick-off, or its touchback, once that is logged."""
        return self.kick_offs.get(self.drive_cause)

    def name_of(self, side: Side, player: str | None) -> str:
        """Returns the player's name, or nothing if he is not known."""
        return str(self.side(side).players.get(player or "", ""))

    @property
    def score(self) -> tuple[int, int]:
        """The score, with the home team first."""
        return self.home.score, self.away.score

    def outcome(self, side: Side) -> Outcome:
        """Returns that side's outcome as things stand, counting any shoot-out."""
        if self.shoot_out_winner:
            return "win" if side == self.shoot_out_winner else "loss"
        return outcome_of(self.side(side).score, self.side(other(side)).score)

    def fame(self, side: Side) -> int:
        """Returns that side's FAME, which is 0 until the gate is known."""
        of_the_gate = self.gate.fame(side) if self.gate else 0
        return max(0, of_the_gate + self.side(side).from_rules.fame)

    def team_value(self, side: Side) -> int:
        """Returns that side's team value for this match, petty cash included."""
        petty_cash = self.side(side).petty_cash
        if (side, petty_cash) not in self._roster_values:
            value = self.snapshot.team_value(side, petty_cash=petty_cash)
            self._roster_values[side, petty_cash] = value
        return self._roster_values[side, petty_cash]

    @cached_property
    def _value_gaps(self) -> dict[Side, int]:
        return {side: self.snapshot.value_gap(side) for side in SIDES}

    def value_gap(self, side: Side) -> int:
        """Returns the gold by which that side is the underdog before petty cash, or 0."""
        return self._value_gaps[side]

    @property
    def ruling(self) -> Abandoned | None:
        """The commissioner's ruling if the match was abandoned, or None."""
        return self.ending if isinstance(self.ending, Abandoned) else None

    @property
    def is_replayed(self) -> bool:
        """Whether the match was abandoned and is to be played again."""
        return self.ruling is not None and self.ruling.result == "replay"

    @property
    def earns_points(self) -> bool:
        """Whether players earn Star Player Points. The terms or a ruling may give none."""
        is_struck_out = self.ruling is not None and not self.ruling.points
        return self.snapshot.terms.star_player_points and not is_struck_out

    @property
    def gave_up(self) -> Side | None:
        """The side that conceded by choice, and pays for it, or None."""
        if isinstance(self.ending, FinalWhistle) and not self.ending.was_forced:
            return self.ending.conceded_by
        return None

    @property
    def next_half(self) -> int | None:
        """The number of the half that could start now, or None."""
        if self.half == 1:
            return 2
        is_level = self.home.score == self.away.score
        return OVERTIME if self.half == 2 and is_level and self.snapshot.terms.overtime else None

    @property
    def phase_name(self) -> str:
        """Where the match has got to, in words, such as "Second half, turn 3"."""
        if self.phase == "after":
            return "Abandoned" if self.ruling else "Full time, unconfirmed"
        if self.is_paused:
            return "Paused"
        if self.phase == "before":
            return "Before kick-off"
        if self.turn:
            return f"{HALVES[self.half]}, turn {self.turn}"
        return HALVES[self.half]

    @property
    def due(self) -> list[Prompt]:
        """The prompts that must be answered before the match can be confirmed."""
        return [prompt for prompt in self.prompts.open if not prompt.is_optional]

    @property
    def rolls_to_make(self) -> list[Prompt]:
        """The open plain rolls: all of them before kick-off, and afterwards only those due."""
        asked = self.prompts.open if self.phase == "before" else self.due
        return [prompt for prompt in asked if prompt.is_plain_roll and not self.is_skipped(prompt)]

    def is_skipped(self, prompt: Prompt) -> bool:
        """Whether the coaches have moved on past that prompt, before kick-off."""
        return prompt.is_optional and prompt.step in self.skipped

    @property
    def can_be_confirmed(self) -> bool:
        """Whether the match has ended, with no prompt due and no problem left."""
        return self.phase == "after" and not self.due and not self.problems

    def ask(self, prompt: Prompt) -> Reply | None:
        """Returns the stored reply, or None. Until it has one, the match cannot be confirmed."""
        return self.prompts.ask(prompt)

    def offer(self, prompt: Prompt) -> Reply | None:
        """Like `ask`, for a roll or a choice that the coaches need not enter."""
        reply = self.prompts.ask(prompt.but(is_optional=True))
        if reply is None and self.drive:
            self.card.append(CardLine(prompt.title, prompt.hint, self.prompts.open[-1]))
        return reply

    def ask_at_the_table(self, prompt: Prompt) -> Reply | None:
        """Like `ask`, but a paper report, which states outcomes, need not answer it."""
        return self.prompts.recall(prompt) if self.is_on_paper else self.prompts.ask(prompt)

    def offer_after(self, earlier: Reply, prompt: Prompt) -> Reply | None:
        """Offers what that reply allows, such as a re-roll.

        Going on declines it, and the coach can come back to it until the match is confirmed.
        """
        return self.prompts.ask(prompt.but(is_optional=True, follows=earlier.event.id))

    def offer_in_passing(self, prompt: Prompt) -> Reply | None:
        """Like `offer`, for a roll that is of no more use once the next play is logged."""
        return self.prompts.ask(prompt.but(is_optional=True, is_fleeting=True))

    def remind(self, title: str, text: str, *, see_also: Iterable[str] = ()) -> None:
        """Adds a reminder to the card for this drive, with the keys of the rules behind it."""
        self.card.append(CardLine(title, text, see_also=tuple(see_also)))

    def announcements(self, moment: Moment) -> list[CardLine]:
        """Returns what the rules in force have the console say at that moment."""
        said = ((rule, rule.announcement(moment)) for rule in self.venue.in_force)
        return [CardLine(rule.name, text, see_also=(rule.key,)) for rule, text in said if text]

    def set_for_drive(self, title: str, text: str) -> None:
        """Keeps a few words under the console's scoreboard until the next kick-off."""
        self.for_the_drive[title] = text

    def set_for_match(self, title: str, text: str) -> None:
        """Keeps a few words under the console's scoreboard, in place of any with that title."""
        self.for_the_match[title] = text

    def treasury(self, side: Side) -> int:
        """Returns that side's gold, with what the match has paid and cost it so far."""
        so_far = sum(item.amount for item in self.side(side).gold)
        return self.snapshot.team(side).treasury + so_far

    def pay(self, side: Side, label: str, amount: int) -> None:
        """Adds a row to that side's ledger at settlement. A charge stops at an empty treasury."""
        if amount := max(amount, -self.treasury(side)):
            self.side(side).gold.append(Item(label, amount))
            if side == "home":
                self.credit("gold", amount)

    def credit(self, service: Service, amount: int = 1, *, to: str = "") -> None:
        """Adds to the record of the upgrade that is acting, or of the one with the key `to`."""
        key = to or self.prompts.asker
        pieces = (each for each in self.venue.ground.usable if each.upgrade.key == key)
        if found := next(pieces, None):
            self.credit_piece(found, service, amount)

    def credit_piece(self, found: PieceStatus, service: Service, amount: int = 1) -> None:
        """Adds to the record of one piece of the home ground."""
        if amount:
            self.credits.append(Credit(found.piece.number, found.upgrade.key, service, amount))

    def credit_a_save(self, roll: RollFor, *, to_spare: int) -> None:
        """Credits the ground if a home player's roll, passed with so much to spare, needed it."""
        built = {each.key for each in self.venue.ground.upgrades}
        modifiers = self.venue.modifiers(roll)
        helps = {rule.key: bonus for rule, bonus in modifiers.items() if rule.key in built}
        if roll.side == "home" and to_spare < sum(helps.values()):
            self.credit("saved", to=next(iter(helps)))

    def put_in_force(self, rule: Rule) -> None:
        """Adds a rule that no ground holds, for the rest of the match."""
        self.venue = replace(self.venue, other_rules=(*self.venue.other_rules, rule))

    def take_out_of_force(self, rule: Rule) -> None:
        """Removes a rule that `put_in_force` added."""
        others = tuple(each for each in self.venue.other_rules if each is not rule)
        self.venue = replace(self.venue, other_rules=others)

    def until(self, span: Span, undo: Callable[[], object]) -> None:
        """Has `undo` called when this drive, or this half, is over."""
        self._expiring.append((span, undo))

    def expire(self, *spans: Span) -> None:
        """Ends what was to last for those spans, the latest first."""
        ended = [undo for span, undo in self._expiring if span in spans]
        self._expiring = [each for each in self._expiring if each[0] not in spans]
        for undo in reversed(ended):
            undo()

    def set_repairs(self, repairs: list[Debt]) -> None:
        """Records which pieces have collapsed. They are out of force at once."""
        self.repairs = repairs
        ground = self.snapshot.home.ground
        ruined = ground.but(debts=(*ground.debts, *repairs))
        self.venue = replace(self.venue, home=ground_status(ruined, self.snapshot.rules))

    def tell(
        self, event: Event | None, kind: str, text: str, side: Side | None = None, **more: object
    ) -> None:
        """Adds a line to the timeline. `more` sets other fields of the `Line`."""
        line = Line(
            event=event.id if event else "",
            kind=kind,
            text=text,
            side=side,
            author=event.author if event else None,
        )
        if self.drive and not self.ending:
            line = line.but(half=self.half, turn=self.turn)
        self.timeline.append(line.but(**more))

    def tell_of_the_kick_off(
        self, event: Event, kind: str, text: str, side: Side | None, **more: object
    ) -> None:
        """Like `tell`, but ahead of the kick-off table, whose answer has been told already."""
        self.tell(event, kind, text, side, **more)
        if not self.drive_has_begun:
            self.timeline.insert(self.kick_off_line, self.timeline.pop())
            self.kick_off_line += 1

    def note(self, reply: Reply, text: str, *, kind: str = "", **more: object) -> None:
        """Tells what came of a reply, with its dice. An optional one goes on the card too."""
        prompt = reply.prompt
        roll = reply.answer.roll
        if roll is None:
            dice = ""
        elif prompt.draws_lots:
            dice = "Drawn here"
        else:
            dice = f"{prompt.dice}: {roll}"
        more = {"dice": dice, "is_decision": prompt.is_decision} | more
        self.tell(reply.event, kind or prompt.rule, text, side=prompt.side)
        self.timeline[-1] = self.timeline[-1].but(**more)
        if prompt.is_on_the_card and self.drive:
            self.card.append(CardLine(prompt.title, text, is_result=True))
