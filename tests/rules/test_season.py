from collections import Counter
from itertools import combinations

import pytest

from pbbl.rules.season.draw import round_robin
from pbbl.rules.season.table import Game, outcome_of, table
from pbbl.rules.settings import Rules
from tests.support.values import RULES


@pytest.mark.parametrize("size", range(2, 41))
def test_a_round_robin_is_whole_and_fair(size):
    teams = list(range(100, 100 + size))
    single, double = round_robin(teams), round_robin(teams, legs=2)

    assert sorted(tuple(sorted((p.home, p.away))) for p in single) == list(combinations(teams, 2))
    assert len({(p.home, p.away) for p in double}) == len(double) == size * (size - 1)
    assert {p.round for p in single} == set(range(1, size + size % 2))
    assert max(Counter((p.round, t) for p in double for t in (p.home, p.away)).values()) == 1
    at_home = Counter(p.home for p in single)
    assert {at_home[team] for team in teams} <= {(size - 1) // 2, size // 2}
    for team in teams:
        grounds = "".join("HA"[p.away == team] for p in single if team in (p.home, p.away))
        assert "HHH" not in grounds and "AAA" not in grounds


def games(*results):
    for home, away, scored, conceded in results:
        yield Game(home, away, outcome_of(scored, conceded), scored, conceded)
        yield Game(away, home, outcome_of(conceded, scored), conceded, scored)


def test_the_table_counts_points_and_form():
    first, second, third = table([1, 2, 3], games((3, 1, 2, 0), (3, 2, 1, 1)), RULES)
    assert (first.team, first.points, first.form, first.difference) == (3, 4, ("win", "draw"), 2)
    assert (second.team, second.points, third.team, third.points) == (2, 1, 1, 0)


@pytest.mark.parametrize(
    ("tie_breaks", "leader", "reason"),
    [
        (("head_to_head", "score_difference"), 2, "Head-to-head"),
        (("wins", "score_difference", "head_to_head"), 1, "Score difference"),
    ],
)
def test_the_first_tie_break_that_separates_is_named(tie_breaks, leader, reason):
    results = games((2, 1, 1, 0), (1, 3, 5, 0))
    top = table([1, 2, 3], results, Rules(tie_breaks=tie_breaks))[0]
    assert (top.team, top.decided_by) == (leader, reason)


def test_a_circle_of_wins_goes_on_to_the_next_tie_break():
    rows = table([1, 2, 3], games((1, 2, 1, 0), (2, 3, 2, 0), (3, 1, 4, 0)), RULES)
    assert [(row.team, row.decided_by) for row in rows] == [
        (team, "Score difference") for team in (3, 2, 1)
    ]
