"""The kick board: it reads a kick from the query string, and works out what to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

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
from pbbl.rules.kicking.walls import Walls
from pbbl.rules.presets import AS_WRITTEN
from pbbl.rules.settings import Rules
from pbbl.rules.teams.player import Player

_NOWHERE = (0, 0)


@dataclass(frozen=True)
class Surroundings:
    """What a match or a league already knows about a kick. The board asks for the rest."""

    rules: Rules = AS_WRITTEN
    players: Mapping[str, Mapping[str, Player]] = field(default_factory=dict)  # By team, then key.
    has_walls: bool | None = None
    weather: str = ""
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
        self.walls: Walls = surroundings.rules.wall_stops if self.has_walls else ""

        self.kick = self._declared()
        self.origin = self._square("x", "y")
        self.target = self._square("tx", "ty")
        self._place(self.asked.get("tap", ""))
        self.rolls: list[Roll] = []
        is_same_kick = self.asked.get("rolled_for") in (None, "", self.fingerprint)
        rolls = form.rolls() if is_same_kick else []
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
            self.target = next((each for each in goals if not self._obstacle_to_aiming(each)), None)
            if self.kick.kind == "field_goal" and not self.target and not self.notices:
                self.notices.append(self._obstacle_to_aiming(pitch.GOAL[0]))
        self.kick = self.kick.but(target=self.target or _NOWHERE)

    def _rolled(self, rolls: list[Roll]) -> sequence.Progress:
        try:
            so_far = self._after(rolls)
        except WrongDice as error:
            self.notices.append(str(error))
            return self._after([])
        wanted = self.asked.get("dice", "")
        while so_far.due and wanted.endswith(("next", "rest")):
            rolls.append(dice.roll(so_far.due.dice))
            so_far = self._after(rolls)
            if wanted.endswith("next") or (so_far.due and so_far.due.advice):
                break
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
        if not (self.progress and self.progress.flight):
            return ""
        return commentary.what_now(
            self.kick, self.progress.flight, walls=self.walls, rebound=self.progress.rebound
        )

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
    def links(self) -> dict[str, str]:
        rolled = write_rolls(self.rolls)
        best = self.best
        links = {
            "here": self.query(),
            "turn": self.query(facing=FACINGS[(FACINGS.index(self.facing) + 1) % len(FACINGS)]),
            "move": self.query(x=None, y=None, tx=None, ty=None, dice=None),
            "other_map": self.query(show="landing" if self.shows_scoring else "scoring"),
            "dice": self.query(dice=None) + f"&dice={rolled}",  # The next die is added to it.
            "back": self.query(dice=write_rolls(self.rolls[:-1])),
            "again": self.query(dice=None),
        }
        if best:
            x, y = best.target
            links["best"] = self.query(tx=x, ty=y, using=best.using, dice=None)
        return links

    @property
    def rolled_here_last(self) -> bool:
        return any(roll.by_server for roll in self.rolls[-1:])

    @property
    def answered(self) -> list[tuple[sequence.Step, Roll]]:
        steps = self.progress.answered if self.progress else ()
        return [(step, roll) for (step, _), roll in zip(steps, self.rolls, strict=True)]
