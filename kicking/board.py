"""The kick board: it reads a kick from the query string, and works out what to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from uuid import uuid4

from django.http import QueryDict
from django.utils.http import urlencode

from kicking.forms import FACINGS, BoardForm, write_rolls
from pbbl.core.digests import digest
from pbbl.leagues import dice
from pbbl.rules.dice import Roll
from pbbl.rules.kicking import aiming, commentary, odds, pitch, sequence
from pbbl.rules.kicking import kick as kicks
from pbbl.rules.kicking.flight import WrongDice
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.kicking.walls import WallStops
from pbbl.rules.presets import AS_WRITTEN
from pbbl.rules.settings import Rules
from pbbl.rules.teams.player import Player

_NOWHERE = (0, 0)
_KEPT = Roll(sequence.KEEP)


@dataclass(frozen=True)
class Surroundings:
    """What a match or a league already knows about a kick. The board asks for the rest."""

    rules: Rules = AS_WRITTEN
    players: Mapping[str, Mapping[str, Player]] = field(default_factory=dict)  # By team, then key.
    has_walls: bool | None = None
    weather: str = ""
    about_bounces: str = ""
    # What the league's own rules add to a Kick Roll: by a player's key, then by the rule's name.
    bonuses: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    logged: frozenset[str] = frozenset()  # The ids of a match's events.
    team: str = ""  # Whose players these are, where the reader can ask for another's.

    def player(self, key: str) -> Player | None:
        return next((squad[key] for squad in self.players.values() if key in squad), None)

    def may_pass_block(self, kicker: str) -> bool:
        """Whether an opponent of his has Pass Block, or may have since they are not known."""
        opponents = [squad for squad in self.players.values() if kicker not in squad]
        if len(self.players) < 2:
            return True
        return any("Pass Block" in each.skills for squad in opponents for each in squad.values())


class Board:
    def __init__(self, query: QueryDict, surroundings: Surroundings) -> None:
        self.surroundings = surroundings
        form = BoardForm(query)
        errors = form.errors.items()
        self.notices = [
            f"{form[name].label} was not understood: {reasons[0]}" for name, reasons in errors
        ]
        self.asked: dict[str, Any] = form.cleaned_data if query else {"skills": ["Kick"]}
        self.player = surroundings.player(self.asked.get("player", ""))
        self.facing = self.asked.get("facing") or FACINGS[0]
        known = surroundings.has_walls
        self.has_walls = bool(self.asked.get("walls")) if known is None else known
        self.walls: WallStops = surroundings.rules.wall_stops if self.has_walls else ""

        self.kick = self._declared()
        self.origin = self._square("x", "y")
        self.target = self._square("tx", "ty")
        self.action = self.asked.get("do", "")
        rolls = [] if self.action in ("again", "move", "best") else form.rolls()
        tap = self.asked.get("tap", "")
        if tap and rolls:
            self.notices.append("The dice are rolled. To move anything, first tap Again.")
            tap = ""
        if self.action == "move":
            self.origin = None
        self._place(tap)
        if self.action == "best":
            self._aim_at_the_best()
        if self.asked.get("rolled_for") not in (None, "", self.fingerprint):
            rolls = []
        # It names this one taking of the kick, so that a page that is gone back to cannot log two.
        self.attempt = (rolls and self.asked.get("attempt")) or uuid4()
        self.rolls: list[Roll] = []
        self.progress = self._rolled(rolls) if self.is_ready else None

    def _square(self, x: str, y: str) -> Square | None:
        return (self.asked[x], self.asked[y]) if self.asked.get(x) and self.asked.get(y) else None

    def _declared(self) -> Kick:
        asked = self.asked
        player = self.player
        held = player.skills if player else asked.get("skills", ())
        kick = Kick(
            kind=asked.get("kind") or "field_goal",
            origin=_NOWHERE,
            target=_NOWHERE,
            strength=player.st if player else asked.get("strength") or 3,
            skills=tuple(skill for skill in kicks.SKILLS_THAT_MATTER if skill in held),
            tackle_zones=asked.get("zones") or 0,
            disturbing_presence=asked.get("presence") or 0,
            weather=asked.get("weather") or self.surroundings.weather or "nice",
            reroll=kicks.has_his_own_reroll(held) or bool(asked.get("team_reroll")),
            only_natural_fumbles=self.surroundings.rules.fumble == "natural",
        )
        if bonuses := self.surroundings.bonuses.get(asked.get("player", "")):
            kick = kick.but(bonuses=tuple(bonuses.items()))
        self.declarable = kicks.declarable(kick)
        wanted = set(asked.get("using", ()))
        if kicks.SPECIALIST not in asked.get("offered", ()):  # It starts switched on.
            wanted.add(kicks.SPECIALIST)
        return kicks.declaring(kick, wanted)

    def _place(self, tap: str) -> None:
        """A first tap places the kicker, a tap on him picks him up, and a later one aims.

        A field goal has only three targets, so there any other tap moves him.
        """
        tapped = (int(tap.split(",")[0]), int(tap.split(",")[1])) if tap else None
        if tapped and tapped == self.origin:
            self.origin = None
            self.target = None
            tapped = None
        elif tapped and self._places_him(tapped):
            if reason := self.obstacle_at(tapped):
                self.notices.append(reason)
            else:
                self.origin = tapped
                self.target = None
            tapped = None
        self.kick = self.kick.but(origin=self.origin or _NOWHERE)
        if self.origin and (reason := kicks.obstacle_to_the_kicker(self.kick)):
            self.notices.append(reason)
            self.origin = None
        if not self.origin:
            self.target = None
            return
        for wanted in filter(None, [tapped, self.target]):
            if not (reason := self._obstacle_to_aiming(wanted)):
                self.target = wanted
                break
            if tapped in (wanted, None):
                self.notices.append(reason)
        else:
            # The goal is so small that a field goal is aimed for him, until he says otherwise.
            goals = (self.best.target,) if self.best else ()
            is_out_of_reach = self.best and self._obstacle_to_aiming(self.best.target)
            if is_out_of_reach and (tap or not self.asked.get("offered")):
                self._aim_at_the_best()  # The map counts on his skills, so they are declared.
            self.target = next((each for each in goals if not self._obstacle_to_aiming(each)), None)
            if self.kick.kind == "field_goal" and not self.target and not self.notices:
                self.notices.append(self._obstacle_to_aiming(pitch.GOAL[0]))
        self.kick = self.kick.but(target=self.target or _NOWHERE)

    def _aim_at_the_best(self) -> None:
        if self.best:
            self.target = self.best.target
            self.kick = self.kick.but(target=self.best.target, using=self.best.using)

    def _rolled(self, rolls: list[Roll]) -> sequence.Progress:
        """Takes the dice in the address, then the button that was tapped with them."""
        die = self.asked.get("die")
        if self.action == "reroll":
            rolls = rolls[:-1]
        elif self.action == "back":
            rolls = rolls[:-2] if rolls[-1:] == [_KEPT] else rolls[:-1]
        try:
            so_far = self._after(rolls)
            if die is not None:
                so_far = self._after([*rolls, Roll(die)])
                rolls.append(Roll(die))
        except WrongDice as error:
            self.notices.append(str(error))
            return self._after([])
        wanted = self.asked.get("dice", "")
        to_roll = self.action == "roll" or wanted.endswith(("next", "rest"))
        while to_roll and so_far.due:
            rolls.append(dice.roll(so_far.due.dice))
            so_far = self._after(rolls)
            if wanted.endswith("next") or (so_far.due and so_far.due.advice):
                break
        has_gone_on = die is not None or self.action in ("roll", "back")
        if has_gone_on and so_far.due and so_far.due.advice:  # The re-roll stays on offer.
            rolls.append(_KEPT)
            so_far = self._after(rolls)
        self.rolls = rolls
        return so_far

    def _after(self, rolls: list[Roll]) -> sequence.Progress:
        return sequence.progress(self.kick, [roll.total for roll in rolls], self.walls)

    def obstacle_at(self, square: Square) -> str:
        """Returns why a tap on that square would be refused, or ""."""
        if not self._places_him(square):
            return self._obstacle_to_aiming(square)
        there = self.kick.but(origin=square)
        return kicks.obstacle_to_the_kicker(there) or aiming.goal_out_of_reach(there)

    def _places_him(self, square: Square) -> bool:
        return not self.origin or (self.kick.kind == "field_goal" and square not in pitch.GOAL)

    def _obstacle_to_aiming(self, square: Square) -> str:
        return kicks.obstacle_to_the_target(self.kick.but(target=square))

    @property
    def fingerprint(self) -> str:
        return digest(self.kick)

    @property
    def written_rolls(self) -> str:
        return write_rolls(self.rolls)

    @property
    def is_ready(self) -> bool:
        return bool(self.origin and self.target)

    @cached_property
    def odds(self) -> odds.Odds | None:
        return odds.odds(self.kick) if self.is_ready else None

    @cached_property
    def best(self) -> aiming.Aim | None:
        return (
            aiming.best_aim(self.kick) if self.origin and self.kick.kind == "field_goal" else None
        )

    @property
    def could_aim_better(self) -> bool:
        return bool(self.best and (not self.odds or self.odds.outcomes["goal"] < self.best.chance))

    @property
    def shows_scoring(self) -> bool:
        return self.kick.kind == "field_goal" and (
            not self.is_ready or self.asked.get("show") == "scoring"
        )

    @property
    def what_now(self) -> str:
        if self.progress is None:
            return ""
        about_bounces = self.surroundings.about_bounces
        return commentary.what_now(self.kick, self.progress, about_bounces=about_bounces)

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(roll.total for roll in self.rolls)

    @property
    def is_logged(self) -> bool:
        return str(self.attempt) in self.surroundings.logged

    @property
    def before_the_kick(self) -> str:
        may_be_blocked = self.surroundings.may_pass_block(self.asked.get("player", ""))
        return commentary.before_the_kick(self.kick.kind, may_be_pass_blocked=may_be_blocked)

    def query(self, **changes: object) -> str:
        kick = self.kick
        state: dict[str, object] = {
            "kind": kick.kind,
            **dict(zip(("x", "y"), self.origin or (), strict=False)),
            **dict(zip(("tx", "ty"), self.target or (), strict=False)),
            "team": self.surroundings.team,
            "player": self.player and self.asked["player"],
            "strength": kick.strength,
            "skills": kick.skills,
            "using": kick.using,
            "offered": self.declarable,
            "zones": kick.tackle_zones,
            "presence": kick.disturbing_presence,
            "weather": kick.weather,
            "team_reroll": self.asked.get("team_reroll"),
            "walls": self.has_walls,
            "facing": self.facing,
            "show": self.asked.get("show"),
            "dice": write_rolls(self.rolls),
        }
        chosen: dict[str, Any] = {name: value for name, value in (state | changes).items() if value}
        return "?" + urlencode(chosen, doseq=True)

    @property
    def address(self) -> str:
        """The query string that a match's board keeps, which also names this attempt."""
        return self.query(attempt=self.attempt)

    @property
    def next_facing(self) -> str:
        return FACINGS[(FACINGS.index(self.facing) + 1) % len(FACINGS)]
