"""A kick that meets Walled Sidelines."""

from random import Random

import pytest

from pbbl.rules.kicking.commentary import what_now
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.pitch import SQUARES, is_on_the_pitch
from pbbl.rules.kicking.sequence import progress
from pbbl.rules.kicking.walls import Exit, exit_of

KICK_OFF = Kick("kickoff", (10, 5), (18, 5), skills=("Kick",))
SHANKED_OUT = [5, 6]  # Halved to (14, 5), and then 6 to his left.


@pytest.mark.parametrize(
    ("dice", "square", "outcome"),
    [
        ([2], None, "touchback"),
        ([3, 1, 2], (16, 3), "lands"),  # Facing in from y = 1, his left is upfield.
        ([6, 4, 3], (14, 4), "lands"),
        ([6, 5, 1], (13, 2), "touchback"),
    ],
)
def test_a_kick_off_comes_back_by_the_template(dice, square, outcome):
    so_far = progress(KICK_OFF, [*SHANKED_OUT, *dice], "any_kick")
    assert (so_far.rebound.square, so_far.outcome(KICK_OFF), so_far.due) == (square, outcome, None)
    told = what_now(KICK_OFF, so_far)
    assert ("Touchback" in told) == (outcome == "touchback")


def test_the_walls_dice_may_be_left_to_the_table():
    so_far = progress(KICK_OFF, SHANKED_OUT, "any_kick")
    assert so_far.due.title.startswith("The wall") and so_far.outcome(KICK_OFF) == "touchback"


def test_a_field_goal_that_flies_past_the_line_clears_it():
    shot = Kick("field_goal", (22, 7), (26, 7), skills=("Booming Kick",), using=("Booming Kick",))
    so_far = progress(shot, [2, 2, 2, 5, 6], "any_kick")
    assert (so_far.flight.ended, so_far.due, so_far.rebound) == ((26, -2), None, None)


def test_a_ball_that_leaves_again_meets_the_wall_again():
    punt = Kick("punt", (7, 2), (1, 2), skills=("Kick",), weather="blustery")
    into_the_corner = [8, 3, 3, 6, 2]
    again = progress(punt, into_the_corner, "punts")
    assert again.due.title == "The wall" and "goes out again at 1, 1." in what_now(punt, again)
    assert what_now(punt, progress(punt, into_the_corner[:3], "punts")).endswith("wall at 1, 1.")
    assert progress(punt, [*into_the_corner, 4, 3, 3], "punts").rebound.square == (4, 1)


def test_in_a_corner_the_template_faces_from_the_edge_that_it_left_by():
    assert exit_of([(20, 1), (28, 1), (28, -3)]) == Exit((26, 1), (-1, 0))
    assert exit_of([(20, 1), (26, 1), (26, -3)]) == Exit((26, 1), (0, 1))


def test_any_dice_end_on_the_pitch_or_in_the_crowd():
    chance, rebounds = Random(1), 0
    for _ in range(600):
        origin, target = chance.sample(SQUARES, 2)
        kick = Kick("punt", origin, target, skills=("Booming Kick",), using=("Booming Kick",))
        dice = []
        while step := (so_far := progress(kick, dice, "any_kick")).due:
            dice.append(chance.choice(step.dice.totals))
        if so_far.rebound and so_far.rebound.square:
            rebounds += 1
            assert all(map(is_on_the_pitch, so_far.rebound.path))
    assert rebounds > 50
