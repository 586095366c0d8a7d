"""What a rule may say at each moment. The editor offers this, and the checks hold packs to it."""

from typing import Literal

from pbbl.rules.house.rule import EffectKind, When, Who
from pbbl.rules.money import K
from pbbl.rules.values import Value

MOST_RULES = 200
MOST_EFFECTS = 12
MOST_DICE = 6
MOST_SIDES = 20
MOST_PLACES = 64
LONGEST_NAME = 60
LONGEST_SAYING = 200

HolderKind = Literal["upgrade", "inducement", "trophy", "competition", "league"]
HAS_AN_OWNER: tuple[HolderKind, ...] = ("upgrade", "inducement", "trophy")

WHEN: dict[When, str] = {
    "before": "Before a match",
    "half": "At the start of each half",
    "drive": "Before each kick-off",
    "score": "After each score",
    "after": "After a match",
    "purchase": "When it is first bought",
    "end": "When the season's competition ends",
    "close": "When the season closes",
}
DURING_PLAY: tuple[When, ...] = ("half", "drive", "score")
IN_A_MATCH: tuple[When, ...] = ("before", *DURING_PLAY, "after")
MOMENTS_OF: dict[HolderKind, tuple[When, ...]] = {
    "upgrade": (*IN_A_MATCH, "purchase", "close"),
    "inducement": IN_A_MATCH,
    "trophy": (*IN_A_MATCH, "close"),
    "competition": (*IN_A_MATCH, "end"),
    "league": (*IN_A_MATCH, "close"),
}
WHO: dict[Who, str] = {
    "owner": "the owner",
    "opponent": "the owner's opponent",
    "both": "each team",
    "home": "the home team",
    "away": "the visiting team",
    "winner": "the winner",
    "loser": "the loser",
    "scorer": "the team that scored",
    "everyone": "every team",
    "places": "the team in a certain place",
    "most": "whoever has the most of something",
}
RESULTS = {"win": "won", "draw": "drew", "loss": "lost"}
MATCH_KINDS = {"league": "a league match", "playoff": "a play-off", "friendly": "a friendly"}
HALF_NAMES = {1: "the first half", 2: "the second half", 3: "overtime"}
ROLLS = {
    "weather": "the weather roll",
    "knock_out": "rolls to recover from a knock-out",
    "argue": "arguing the call",
    "kick": "Kick Rolls",
    "kick_off": "the kick-off rolls that add FAME",
    "collapse": "the rolls for a collapse",
    "winnings": "the winnings roll",
    "upkeep": "upkeep rolls",
}
SHARED_ROLLS = ("weather", "collapse")  # One roll serves both teams.


class Figure(Value):
    """Something about a team that can be counted, and its words."""

    one: str
    many: str
    of_a_player: bool = False


FIGURES = {
    "touchdowns": Figure("touchdown", "touchdowns", of_a_player=True),
    "field_goals": Figure("field goal", "field goals", of_a_player=True),
    "casualties": Figure("casualty caused", "casualties caused", of_a_player=True),
    "kills": Figure("kill", "kills", of_a_player=True),
    "deaths": Figure("death suffered", "deaths suffered"),
    "completions": Figure("completion", "completions", of_a_player=True),
    "interceptions": Figure("interception", "interceptions", of_a_player=True),
    "fan_factor": Figure("point of Fan Factor", "points of Fan Factor"),
    "fame": Figure("point of FAME", "points of FAME"),
    "gate": Figure("thousand at the gate", "thousands at the gate"),
    "value_gap": Figure("gold behind in team value", "gold behind in team value"),
}
IN_GOLD = "value_gap"  # The one figure that is a sum of gold.


class EffectType(Value):
    """A kind of effect: its names in the editor, and the limits of its amount."""

    label: str
    opposite: str = ""  # Its name with an amount below 0, if it can have one.
    most: int = 0  # With 0 it has no amount.
    is_gold: bool = False
    lasts: bool = False  # It outlives the match, so its roll must be entered.

    @property
    def least(self) -> int:
        """The lowest amount."""
        return -self.most if self.opposite else 0


_MOST_GOLD = 10_000 * K
EFFECTS: dict[EffectKind, EffectType] = {
    "gold": EffectType("gains gold", "pays gold", most=_MOST_GOLD, is_gold=True, lasts=True),
    "building_fund": EffectType(
        "gains building fund", "loses building fund", most=_MOST_GOLD, is_gold=True, lasts=True
    ),
    "petty": EffectType("gets money for inducements", most=_MOST_GOLD, is_gold=True),
    "inducement": EffectType("gets a free inducement", most=5),
    "rerolls": EffectType("gains re-rolls", "loses re-rolls", most=10),
    "cards": EffectType("draws more cards", "draws fewer cards", most=10),
    "fame": EffectType("gains FAME", "loses FAME", most=10),
    "fans": EffectType("brings thousands more fans", "brings thousands fewer fans", most=100),
    "fan_factor": EffectType("gains Fan Factor", "loses Fan Factor", most=20, lasts=True),
    "points": EffectType("gains league points", "loses league points", most=100, lasts=True),
    "spp": EffectType("gives a player SPP", most=100, lasts=True),
    "mvps": EffectType("gets extra MVPs", most=5, lasts=True),
    "heal": EffectType("has everyone fit for the next game", lasts=True),
    "unharmed": EffectType("takes no lasting harm", lasts=True),
    "misses": EffectType("has players miss the next game", most=16, lasts=True),
    "modify": EffectType("adds to a roll", "takes from a roll", most=12),
    "trophy": EffectType("wins a trophy", lasts=True),
    "say": EffectType("is reminded of something"),
}

_ALWAYS: tuple[EffectKind, ...] = ("gold", "building_fund", "say")
_ON_PLAY: tuple[EffectKind, ...] = ("inducement", "rerolls", "fame", "modify")
_OF_A_SEASON: tuple[EffectKind, ...] = ("fan_factor", "spp", "heal", "trophy")
_EFFECTS_AT: dict[When, tuple[EffectKind, ...]] = {
    "before": (*_ON_PLAY, "petty", "cards", "fans", "unharmed"),
    **dict.fromkeys(DURING_PLAY, _ON_PLAY),
    "after": (*_OF_A_SEASON, "points", "mvps", "misses"),
    "purchase": ("fan_factor",),
    "end": _OF_A_SEASON,
    "close": (*_OF_A_SEASON, "modify"),
}


def who_at(when: When, holder: HolderKind) -> list[Who]:
    """Returns whom a rule of that holder can be for at that moment, the likeliest first."""
    has_an_owner = holder in HAS_AN_OWNER
    if when not in IN_A_MATCH:
        return ["owner"] if has_an_owner else ["everyone", "places", "most"]
    found: list[Who] = ["owner", "opponent"] if has_an_owner else []
    found += ["both", "home", "away"]
    if when == "score":
        found.append("scorer")
    if when == "after":
        found += ["winner", "loser"]
    return found


def effects_at(when: When) -> list[EffectKind]:
    """Returns what a rule can do at that moment."""
    return [kind for kind in EFFECTS if kind in _ALWAYS or kind in _EFFECTS_AT[when]]


def rolls_at(when: When) -> list[str]:
    """Returns the rolls that a rule can change at that moment."""
    if when == "close":
        return ["upkeep"]
    too_far_off = ["upkeep"] if when == "before" else ["upkeep", "winnings"]
    return [roll for roll in ROLLS if roll not in too_far_off]


def figures_at(when: When) -> list[str]:
    """Returns the figures that are known at that moment."""
    known = {"before": ["fan_factor", "value_gap"], "purchase": ["fan_factor"]}
    return known.get(when, list(FIGURES))


def conditions_at(when: When) -> list[str]:
    """Returns the conditions that can be tested at that moment."""
    found = ["result"] if when == "after" else []
    if when in (*DURING_PLAY, "after"):
        found += ["half", "weather"]
    if when in IN_A_MATCH:
        found += ["kinds", "first_meeting", "first_match", "opponent_owns", "opponent_lacks"]
    return [*found, "races", "not_races", "at_least"]
