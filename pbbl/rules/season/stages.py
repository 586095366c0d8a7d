"""How a stage of a competition is planned, and the ready-made shapes of whole competitions."""

from typing import Literal

from pbbl.rules.season.limits import Limits
from pbbl.rules.values import Value
from pbbl.rules.words import counted, ordinal

StageKind = Literal["round_robin", "open", "swiss", "knock_out"]
Grouping = Literal["spread", "in_order", "same"]
Seeding = Literal["seeds", "random"]

USUAL_NAME = "League"  # Of the competition that a season starts with.
MOST_STAGES = 6
MOST_COMPETITIONS = 12  # In a season.
MOST_IN_A_SWISS = 128

KINDS: dict[StageKind, str] = {
    "round_robin": "Round robin",
    "open": "Open play",
    "swiss": "Swiss",
    "knock_out": "Knock-out",
}


class Plan(Value, omit_defaults=True):
    """How a stage takes its teams and pairs them. Each kind reads only its own fields."""

    legs: int = 1
    groups: int = 1  # 0 is as many as make groups of about four.
    grouping: Grouping = "spread"
    up_and_down: int = 0  # Between divisions, for the next season.
    rounds: int = 0  # Of a Swiss. 0 is enough to leave one team unbeaten.
    seeding: Seeding = "seeds"
    third_place: bool = False
    neutral_final: bool = False
    # The places that it takes from an earlier stage. −1 is last.
    first_place: int = 1
    last_place: int = -1
    of_each_group: bool = False
    carries_points: bool = False


class ShapedStage(Value):
    """One stage of a shape. Each after the first takes its teams from the one before."""

    name: str
    kind: StageKind
    plan: Plan = Plan()


class Shape(Value):
    """A competition to start from."""

    name: str
    about: str
    stages: tuple[ShapedStage, ...]
    terms: dict[str, object] = {}
    limits: Limits = Limits()
    needs_a_league: bool = False  # Beside it, since it would make a poor main competition.


PLAY_OFFS = ShapedStage("Play-offs", "knock_out", Plan(last_place=4))
REGULAR_SEASON = ShapedStage("Regular season", "round_robin")
SHAPES = {
    "league": Shape(
        name="League and play-offs",
        about="everyone meets, then the top four play a knock-out",
        stages=(REGULAR_SEASON, PLAY_OFFS),
    ),
    "cup": Shape(
        name="Cup",
        about="a knock-out, drawn at random",
        stages=(ShapedStage("Knock-out", "knock_out", Plan(seeding="random")),),
        needs_a_league=True,
    ),
    "world_cup": Shape(
        name="World Cup",
        about="groups, then a knock-out with a match for third place",
        stages=(
            ShapedStage("Groups", "round_robin", Plan(groups=0, seeding="random")),
            ShapedStage(
                "Knock-out", "knock_out", Plan(last_place=2, of_each_group=True, third_place=True)
            ),
        ),
    ),
    "swiss": Shape(
        name="Swiss",
        about="a few rounds, each between teams on like points",
        stages=(ShapedStage("Swiss rounds", "swiss", Plan(seeding="random")),),
    ),
    "warm_up": Shape(
        name="Warm-up",
        about="up to three challenges each, with no lasting harm",
        stages=(ShapedStage("Warm-up", "open"),),
        terms={"lasting_harm": False},
        limits=Limits(matches=3),
        needs_a_league=True,
    ),
}


def swiss_rounds(plan: Plan, teams: int) -> int:
    """Returns how many rounds a Swiss stage of that many teams has."""
    return plan.rounds or max(1, (teams - 1).bit_length())


def format_in_words(kind: StageKind, plan: Plan) -> str:
    """Returns how a stage pairs its teams, as a sentence."""
    if kind == "round_robin":
        return f"A round robin of {counted(plan.legs, 'leg')}."
    if kind == "swiss":
        return "Each round pairs teams that are on like points."
    if kind == "open":
        return "Open play: coaches challenge each other."
    return "A knock-out, with a match for third place." if plan.third_place else "A knock-out."


def places_in_words(plan: Plan) -> str:
    """Returns the places that a stage takes, such as "the top 2 of each group"."""
    first = plan.first_place
    last = plan.last_place
    if (first, last) == (1, -1):
        return "every team"
    if first == 1 and last > 0:
        places = f"the top {last}"
    elif first < 0 and last == -1:
        places = f"the bottom {-first}"
    else:
        places = f"{place_in_words(first)} to {place_in_words(last)}"
    return f"{places} of each group" if plan.of_each_group else places


def place_in_words(place: int) -> str:
    """Returns a place such as "3rd", or "2nd from last" for −2."""
    if place > 0:
        return ordinal(place)
    return "last" if place == -1 else f"{ordinal(-place)} from last"
