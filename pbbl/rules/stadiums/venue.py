"""Where a match is played: the rules that are in force there, and what they come to."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pbbl.rules.hooks import RollFor, Rule
from pbbl.rules.kicking.walls import WallStops
from pbbl.rules.settings import Rules
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.ground import Ground, GroundStatus, PieceStatus, ground_status
from pbbl.rules.values import Value

REPRIEVED_ON = 6
CARDS_HINT = "1 card on a 1, 2 on 2–5, and 3 on 6 or more."

_NOTHING = GroundStatus(())


class PushedOff(Value):
    """The fate of a player who is pushed off the pitch. Its text follows his name."""

    hits_the_wall: bool = False
    comes_back_on: int | None = None
    by_the_template: bool = False  # If not, he comes back to the square that he left.
    injury_bonus: int = 0

    def __str__(self) -> str:
        if self.hits_the_wall:
            return "is prone in his square, and takes an armour roll"
        if self.comes_back_on:
            return f"comes back {self.way_back} on a D6 of {self.comes_back_on}+"
        if self.injury_bonus:
            return f"takes +{self.injury_bonus} to injury"
        return "takes an injury roll"

    @property
    def way_back(self) -> str:
        """How he comes back, if he does."""
        return "unhurt by the throw-in template" if self.by_the_template else "unhurt"


@dataclass(frozen=True)
class Venue:
    """Both teams' grounds. Only the home one is played at, and neither if the match is neutral."""

    rules: Rules
    home: GroundStatus
    away: GroundStatus = _NOTHING
    neutral: bool = False
    other_rules: tuple[Rule, ...] = ()  # Held by anything but a ground, such as an inducement.

    @cached_property
    def in_force(self) -> list[Rule]:
        """The rules that the referee asks, in order."""
        held: list[Rule] = [upgrade.owned_by("home") for upgrade in self.ground.upgrades]
        for side in SIDES:
            if side == "away" or not self.is_a_home_ground:
                upgrades = self.own(side).upgrades
                held += [each.owned_by(side) for each in upgrades if each.travels(self.rules)]
        return sorted([*held, *self.other_rules], key=lambda rule: -rule.priority)

    @property
    def is_a_home_ground(self) -> bool:
        """Whether the match is at the home team's ground, under the stadium rules."""
        return self.rules.stadiums and not self.neutral

    @property
    def ground(self) -> GroundStatus:
        """The ground that is played on. It is bare if the home team's does not count."""
        return self.home if self.is_a_home_ground else _NOTHING

    @property
    def seats(self) -> int | None:
        """How many fans can get in, or None where there is no limit."""
        return self.home.seats if self.is_a_home_ground else None

    @property
    def wears(self) -> bool:
        """Whether the match wears the pitch."""
        return self.is_a_home_ground and self.rules.pitch_condition

    @property
    def has_cards(self) -> bool:
        """Whether the teams draw special play cards."""
        return self.rules.stadiums and self.rules.cards

    @property
    def has_arguing(self) -> bool:
        """Whether a coach may argue the call."""
        return self.rules.stadiums and self.rules.argue_the_call

    def own(self, side: Side) -> GroundStatus:
        """Returns that side's own ground, wherever the match is played."""
        return self.home if side == "home" else self.away

    def pushed_off(self, side: Side, into: PieceStatus | None = None) -> PushedOff:
        """Returns a player's fate. `into` is the stand that was nominated to that edge, if any."""
        stand = into if into in self.ground.usable else None
        fate = PushedOff()
        for rule in self.in_force:
            fate = rule.pushed_off(fate, side, stand)
        return fate

    @cached_property
    def has_walls(self) -> bool:
        """Whether something stops a player, and so a ball, at the edge of the pitch."""
        return self.pushed_off("home").hits_the_wall

    @property
    def walls(self) -> WallStops:
        """Which kicks can come back off a wall here, or "" if there is no wall."""
        return self.rules.wall_stops if self.has_walls else ""

    def modifiers(self, roll: RollFor) -> dict[Rule, int]:
        """Returns each rule that changes the roll, with what it adds."""
        return {rule: amount for rule in self.in_force if (amount := rule.modifier(self, roll))}

    def bonus(self, roll: RollFor) -> int:
        """Returns what all the rules together add to the roll."""
        return sum(self.modifiers(roll).values())

    def bonuses(self, roll: RollFor) -> dict[str, int]:
        """Returns what the rules add to the roll, under their names."""
        found: Counter[str] = Counter()
        for rule, amount in self.modifiers(roll).items():
            found[rule.name] += amount
        return dict(found)

    def modifiers_in_words(self, roll: RollFor) -> str:
        """Returns why the roll is changed, such as "+2 for Bloodweiser Babes", or ""."""
        by_name = {rule.name: rule for rule in self.modifiers(roll)}
        amounts = self.bonuses(roll)
        return ", ".join(rule.modifier_in_words(amounts[name]) for name, rule in by_name.items())

    def worked_in(self, roll: RollFor) -> str:
        """Returns a sentence that says what the site will add to the dice, or ""."""
        why = self.modifiers_in_words(roll)
        return f"Enter the dice as they fall: {why} is worked in." if why else ""

    def modified_by(self, roll: RollFor) -> tuple[str, ...]:
        """Returns the key of each rule that changes the roll."""
        return tuple(rule.key for rule in self.modifiers(roll))

    def argue_bonus(self, side: Side) -> int:
        """Returns what that side's coach adds when he argues the call."""
        if not self.rules.argue_the_call:
            return 0
        return self.bonus(RollFor("argue", side))

    def kick_off_bonuses(self, side: Side, result: str) -> dict[str, int]:
        """Returns what rules add to that side's roll for a kick-off result, by their names."""
        return self.bonuses(RollFor("kick_off", side, result))

    def card_decks(self, side: Side) -> list[str]:
        """Returns the decks for which that side may add 1 to its card roll. It uses one at most."""
        decks = (rule.card_deck() for rule in self.in_force if rule.owner == side)
        return [deck for deck in decks if deck]


def venue_of(home: Ground, away: Ground, rules: Rules, *, neutral: bool = False) -> Venue:
    """Returns the venue of a match between the teams that have these grounds."""
    return Venue(
        rules=rules,
        home=ground_status(home, rules),
        away=ground_status(away, rules),
        neutral=neutral,
    )


def cards_drawn(total: int) -> int:
    """Returns how many special play cards that roll draws."""
    if total <= 1:
        return 1
    return 2 if total <= 5 else 3


def argued(d6: int, bonus: int) -> Literal["reprieved", "banned", "sent_off"]:
    """Returns what comes of arguing the call with that natural D6 and bonus."""
    if d6 == 1:
        return "banned"
    return "reprieved" if d6 + bonus >= REPRIEVED_ON else "sent_off"
