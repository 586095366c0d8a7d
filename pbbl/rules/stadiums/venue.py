"""What a ground does to a match, as numbers."""

from typing import Literal

from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side
from pbbl.rules.stadiums import upgrades
from pbbl.rules.stadiums.ground import Ground, GroundStatus, PieceStatus, ground_status
from pbbl.rules.values import Value

WAKES_UP_ON = 4
REPRIEVED_ON = 6
CARDS_HINT = "1 card on a 1, 2 on 2–5, and 3 on 6 or more."

AWE_RESISTED_ON = 7
STEWARDS_STOP_ON = 8
COMES_BACK_ON = 5
CROWD_VIOLENCE = ("Get the Ref", "Riot", "Throw a Rock", "Pitch Invasion")
USES_THE_FANS = ("Cheering Fans", "Brilliant Coaching", "Throw a Rock", "Pitch Invasion")
TREE_STOPS_A_PASS_ON = {"Quick": 4, "Short": 5, "Long": 6}
CAUGHT_ON = {"Deathroller": 7, "Barik Farblast": 10, "Zzharg Madeye": 10, "Sinnedbad": 10}
OTHERS_CAUGHT_ON = 8

_OBSTACLES = {"tree": 1, "stump": 2}
_NOTHING = GroundStatus(())
_CARD_DECKS = {"icon-of-the-chaos-gods": "Random Events", "underworld-contacts": "Dirty Tricks"}


class PushedOff(Value):
    hits_the_wall: bool = False
    comes_back_on: int | None = None
    injury_bonus: int = 0

    def __str__(self) -> str:
        if self.hits_the_wall:
            return "is prone in his square, and takes an armour roll"
        if self.comes_back_on:
            return f"comes back unhurt on a D6 of {self.comes_back_on}+, by the throw-in template"
        return (
            f"takes +{self.injury_bonus} to injury" if self.injury_bonus else "takes an injury roll"
        )


class Venue(Value):
    """Both teams' grounds. Only the home one is played at, and neither if the match is neutral."""

    rules: Rules
    home: GroundStatus
    away: GroundStatus = _NOTHING
    neutral: bool = False

    @property
    def is_a_home_ground(self) -> bool:
        return self.rules.stadiums and not self.neutral

    @property
    def ground(self) -> GroundStatus:
        return self.home if self.is_a_home_ground else _NOTHING

    @property
    def seats(self) -> int | None:
        return self.home.seats if self.is_a_home_ground else None

    @property
    def wears(self) -> bool:
        return self.is_a_home_ground and self.rules.pitch_condition

    @property
    def has_cards(self) -> bool:
        return self.rules.stadiums and self.rules.cards

    @property
    def has_arguing(self) -> bool:
        return self.rules.stadiums and self.rules.argue_the_call

    def own(self, side: Side) -> GroundStatus:
        return self.home if side == "home" else self.away

    def pushed_off(self, side: Side, into: PieceStatus | None = None) -> PushedOff:
        """`into` is the stand that was nominated to that edge, if any."""
        if self.ground.has(upgrades.WALLED_SIDELINES):
            return PushedOff(hits_the_wall=True)
        stand = into.upgrade.key if into in self.ground.usable and into else ""
        everywhere = self.ground.has(upgrades.STADIUM)
        if side == "home" and (everywhere or stand == upgrades.GRANDSTAND):
            return PushedOff(comes_back_on=COMES_BACK_ON)
        return PushedOff(
            injury_bonus=int(side == "away" and (everywhere or stand == upgrades.TERRACING))
        )

    @property
    def gains_a_reroll_on(self) -> int | None:
        """The home team's one 2D6 each half, however many stands it has."""
        if self.ground.has(upgrades.STADIUM):
            return 9
        return 10 if self.ground.has(upgrades.GRANDSTAND) else None

    @property
    def awes_the_visitors(self) -> bool:
        return self.ground.has(upgrades.STADIUM) and not self.away.has(upgrades.STADIUM)

    def argue_bonus(self, side: Side) -> int:
        if side == "away" or not self.rules.argue_the_call:
            return 0
        if self.ground.has(upgrades.STADIUM):
            return self.rules.stadium_argue_bonus
        return int(self.ground.has(upgrades.TERRACING))

    def wakes_up_on(self, side: Side) -> int:
        return WAKES_UP_ON - (side == "home" and self.ground.has("dugout-facilities"))

    def kick_off_bonuses(self, side: Side, result: str) -> dict[str, int]:
        """What the grounds add to that side's roll for a kick-off result, by name."""
        bonuses = {}
        if result in USES_THE_FANS and self.own(side).has(upgrades.SNOTLINGS):
            bonuses["Snotlings"] = 2
        if result == "Pitch Invasion" and self.ground.has(upgrades.NOT_SO_GRANDSTAND):
            bonuses["Not-so-Grandstand"] = 1
        return bonuses

    def stewards_can_stop(self, result: str) -> bool:
        return result in CROWD_VIOLENCE and self.ground.has("stewarding")

    def card_decks(self, side: Side) -> list[str]:
        """The decks for which that side may add 1 to its card roll. It uses one at most."""
        at_home = side == "home" and self.is_a_home_ground
        if not (at_home or self.rules.card_upgrades == "everywhere"):
            return []
        return [deck for key, deck in _CARD_DECKS.items() if self.own(side).has(key)]

    def caught_on(self, secret_weapon: str) -> int | None:
        """The 2D6 that sends that Secret Weapon player off before the match."""
        if not self.ground.has("player-searches"):
            return None
        return CAUGHT_ON.get(secret_weapon, OTHERS_CAUGHT_ON)

    @property
    def obstacles_each(self) -> dict[str, int]:
        """What each coach may place."""
        return {kind: most for kind, most in _OBSTACLES.items() if self.ground.has(f"{kind}s")}


def venue_of(home: Ground, away: Ground, rules: Rules, *, neutral: bool = False) -> Venue:
    return Venue(rules, ground_status(home, rules), ground_status(away, rules), neutral)


def may_hold_an_obstacle(x: int, y: int) -> bool:
    return 5 <= y <= 11 and 2 <= x <= 25 and not 12 <= x <= 15


def stream_flows_to(d6: int) -> Side:
    return "home" if d6 <= 3 else "away"


def cards_drawn(total: int) -> int:
    return 1 if total <= 1 else 2 if total <= 5 else 3


def argued(d6: int, bonus: int) -> Literal["reprieved", "banned", "sent_off"]:
    return "banned" if d6 == 1 else "reprieved" if d6 + bonus >= REPRIEVED_ON else "sent_off"
