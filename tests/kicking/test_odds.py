from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.aiming import best_aim, scoring_map
from pbbl.rules.kicking.boot_attack import boot_attack, boot_odds
from pbbl.rules.kicking.commentary import what_now
from pbbl.rules.kicking.flight import resolve, scatter_dice, scattered, shank_dice
from pbbl.rules.kicking.kick import (
    BOOMING,
    DECLARATIONS,
    KINDS,
    SPECIALIST,
    Kick,
    declarable,
    obstacle,
)
from pbbl.rules.kicking.odds import odds
from pbbl.rules.kicking.sequence import KEEP, progress

GOAL = (26, 8)
SKILLS = ("Kick", "Hook Kick", *DECLARATIONS, "Nerves of Steel", "Stunty")


@st.composite
def kicks(draw, kind=None):
    kind = kind or draw(st.sampled_from(list(KINDS)))
    x = draw(
        {"field_goal": st.integers(12, 25), "kickoff": st.integers(8, 12)}.get(
            kind, st.integers(1, 25)
        )
    )
    kick = Kick(
        kind,
        (x, draw(st.integers(5, 11) if kind == "kickoff" else st.integers(1, 15))),
        GOAL,
        draw(st.integers(1, 6)),
        tuple(skill for skill in SKILLS if draw(st.booleans())),
        tackle_zones=draw(st.integers(0, 2)),
        weather=draw(st.sampled_from(["nice", "blustery", "very_sunny", "hurricane", "blizzard"])),
        disturbing_presence=draw(st.integers(0, 1)),
        reroll=draw(st.booleans()),
        only_natural_fumbles=draw(st.booleans()),
    )
    kick = kick.but(using=tuple(skill for skill in declarable(kick) if draw(st.booleans())))
    legal = [square for square in pitch.SQUARES if not obstacle(kick.but(target=square))]
    assume(legal)
    return kick.but(target=draw(st.sampled_from(legal)))


def over_all_dice(kick):
    """The resolver, run on every die, with the re-roll used as the written rules say."""
    found, scatters = Counter(), list(product(range(1, 9), repeat=scatter_dice(kick)))
    alike = {scattered(kick, scatter): scatter for scatter in scatters}
    for aim, times in Counter(scattered(kick, scatter) for scatter in scatters).items():
        by_roll = {}
        for roll in range(2, 13):
            sides = shank_dice(kick, kick.qualities[roll]).values()
            shanks = list(product(*(range(1, each + 1) for each in sides)))
            flights = (
                resolve(kick, roll=roll, scatter=alike[aim], shank=shank) for shank in shanks
            )
            ends = Counter((flight.outcome, flight.square) for flight in flights)
            by_roll[roll] = {end: Fraction(count, len(shanks)) for end, count in ends.items()}
        chance = {roll: Fraction(6 - abs(roll - 7), 36) for roll in by_roll}
        goal = {roll: ends.get(("goal", None), 0) for roll, ends in by_roll.items()}
        fresh = sum(chance[roll] * goal[roll] for roll in by_roll)
        again = {
            roll
            for roll, quality in kick.qualities.items()
            if kick.can_reroll
            and (
                quality == "fumble"
                or (
                    goal[roll] < fresh
                    if kick.kind == "field_goal"
                    else quality == "inaccurate" and not {BOOMING, SPECIALIST} & {*kick.using}
                )
            )
        }
        rerolled = sum(chance[roll] for roll in again)
        for roll, ends in by_roll.items():
            weight = (
                chance[roll] * (rerolled + (roll not in again)) * Fraction(times, len(scatters))
            )
            for end, share in ends.items():
                found[end] += weight * share
    return found


@settings(max_examples=40)
@given(kicks())
def test_the_odds_sum_to_one_and_equal_the_resolver_over_all_dice(kick):
    worked, counted = odds(kick), over_all_dice(kick)
    assert sum(worked.outcomes.values()) == 1
    for outcome, chance in worked.outcomes.items():
        assert chance == sum(share for (end, _), share in counted.items() if end == outcome)
    assert worked.squares == {
        square: share for (_, square), share in counted.items() if square and share
    }


@settings(max_examples=30)
@given(kicks("field_goal"))
def test_the_best_aim_is_never_beaten_and_is_what_the_map_shows(kick):
    best, options = best_aim(kick), declarable(kick)
    ways = [
        kick.but(target=target, using=using)
        for target in pitch.GOAL
        for n in range(3)
        for using in combinations(options, n)
    ]
    assert best.chance == max(odds(each).outcomes["goal"] for each in ways if not obstacle(each))
    assert best.chance == odds(kick.but(target=best.target, using=best.using)).outcomes["goal"]
    assert scoring_map(kick)[kick.origin] == best


@pytest.mark.parametrize(
    ("skills", "weather", "percents"),
    [
        ((), "nice", [58.3, 27.8, 8.3, 0, 0]),
        (("Kick",), "nice", [97.2, 82.6, 47.8, 16.0, 0]),
        (("Kick",), "blustery", [46.1, 37.0, 20.4, 7.2, 0]),
        (("Kick", "Strong Leg"), "nice", [50.0, 48.1, 41.8, 29.2, 14.0, 3.7]),
        (("Kick", "Booming Kick"), "nice", [17.4] * 7),
    ],
)
def test_the_written_table_of_chances(skills, weather, percents):
    def at_the_best_square(squares):
        kick = Kick(
            "field_goal",
            (26 - squares, 8),
            GOAL,
            3,
            skills,
            skills[1:],
            weather=weather,
            reroll=bool(skills),
        )
        return max(odds(kick.but(target=target)).outcomes["goal"] for target in pitch.GOAL)

    found = [
        round(float(at_the_best_square(n)) * 100, 1)
        for n in (1, 3, 5, 7, 9, 11, 18)[: len(percents)]
    ]
    assert found == percents


def test_a_league_may_fumble_only_on_a_natural_two():
    kick = Kick("punt", (5, 8), (9, 8), tackle_zones=2)
    assert (kick.fumbles_up_to, kick.but(only_natural_fumbles=True).fumbles_up_to) == (6, 2)


def test_the_dice_are_asked_for_in_order_with_the_reroll_after_the_scatter():
    skills = ("Kick", "Strong Leg", BOOMING)
    kick = Kick("field_goal", (10, 8), GOAL, 3, skills, skills[1:], weather="blustery", reroll=True)
    numbers = [7, 7, 7, 6, KEEP, 1, 1, 1]
    steps = [progress(kick, numbers[:n]).due for n in range(len(numbers))]
    assert [str(step.dice) for step in steps] == ["D8"] * 3 + ["2D6"] * 2 + ["D6", "D3", "D3"]
    assert steps[4].should_reroll and "Kept, it scores 0%" in steps[4].advice
    assert progress(kick, numbers).flight.outcome == "out"


def test_a_certain_goal_is_not_offered_a_reroll():
    kick = Kick("field_goal", (24, 8), GOAL, skills=("Kick",), reroll=True)
    assert progress(kick, [9]).flight.outcome == "goal"


PUNT = Kick("punt", (10, 8), (16, 8), skills=("Kick",))
SHOT = Kick("field_goal", (25, 8), (26, 7), skills=("Kick",))
KICK_OFF = Kick("kickoff", (12, 8), (18, 8), skills=("Kick",))
CATCH = "a player standing there must catch it as an inaccurate pass, or it bounces."


@pytest.mark.parametrize(
    ("kick", "roll", "shank", "sentence"),
    [
        (PUNT, 5, [4], f"Shanked 4 to his left. It lands 3 squares short; {CATCH} Turnover."),
        (PUNT, 9, [], f"Struck true. It lands on its target; {CATCH} Turnover."),
        (PUNT, 2, [], "Fumbled. The ball bounces from his square. Turnover."),
        (
            PUNT.but(weather="blustery"),
            9,
            [2],
            "Shanked 2 to his left. It lands 6 upfield and 2 towards the left sideline from him; "
            f"{CATCH} Turnover.",
        ),
        (
            PUNT.but(origin=(10, 2), target=(16, 2)),
            5,
            [4],
            "Shanked 4 to his left. On a D6 of 3+ it comes D3 squares off the wall; if not, the "
            "crowd throws it in.",
        ),
        (SHOT, 9, [], "Struck true. It is a goal! The drive ends."),
        (
            SHOT.but(weather="blustery"),
            9,
            [1],
            "Shanked 1 to his left. It misses, and the crowd throws it in. Turnover.",
        ),
        (
            SHOT,
            4,
            [1],
            "Shanked 1 to his right. No goal: a halved kick never scores. It lands 1 upfield from "
            f"him; {CATCH} A team-mate who catches it there scores. Turnover.",
        ),
        (
            KICK_OFF,
            2,
            [],
            "Fumbled. Touchback: the receivers give the ball to any of their players. Now roll on "
            "the kick-off table.",
        ),
    ],
)
def test_what_to_do_now_at_a_walled_ground(kick, roll, shank, sentence):
    assert what_now(kick, progress(kick, [roll, *shank], "punts")) == sentence


def test_boot_attack():
    results = [boot_attack(die, strength=3, agility=4) for die in range(1, 7)]
    assert results == ["slips", "nothing", "nothing", "nothing", "prone", "stunned"]
    assert [str(chance) for chance in boot_odds(strength=7, agility=1).values()] == [
        "1/6",
        "0",
        "2/3",
        "1/6",
    ]
