from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbbl.rules.season.bracket import opening_pairs, rounds_for
from pbbl.rules.season.draw import fitted_in, missing_meetings, round_robin
from pbbl.rules.season.places import of_a_table
from pbbl.rules.season.table import Entrant, Game, how_it_is_ranked, outcome_of, table
from pbbl.rules.settings import Rules
from tests.support.values import RULES


def forfeit(team, opponent, winner):
    outcome = "win" if winner == team else "loss"
    scores = (2 * (winner == team), 2 * (winner == opponent))
    return Game(team, opponent, outcome, *scores, is_forfeit=True)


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


def test_league_case_17_five_teams():
    drawn = round_robin([1, 2, 3, 4, 5])
    assert (len(drawn), len({p.round for p in drawn})) == (10, 5)
    assert set(Counter(p.home for p in drawn).values()) == {2}
    assert set(Counter(team for p in drawn for team in (p.home, p.away)).values()) == {4}


@given(st.integers(2, 39), st.integers(1, 2), st.integers(1, 6))
def test_a_late_team_meets_everyone_in_free_rounds(size, legs, from_round):
    teams = list(range(size))
    drawn = round_robin(teams, legs=legs)
    meetings = missing_meetings(99, dict.fromkeys(teams, legs), drawn)
    added = fitted_in(meetings, drawn, from_round=from_round)
    assert Counter(p.home + p.away - 99 for p in added) == dict.fromkeys(teams, legs)
    assert min(p.round for p in added) >= from_round
    assert max(Counter((p.round, t) for p in drawn + added for t in (p.home, p.away)).values()) == 1
    assert abs(2 * sum(p.home == 99 for p in added) - len(added)) <= 1


@pytest.mark.parametrize("size", range(2, 33))
def test_a_bracket_seats_everyone_and_gives_the_best_the_byes(size):
    pairs, places = opening_pairs(size), 2 ** rounds_for(size)
    assert sorted(seed for pair in pairs for seed in pair if seed) == list(range(1, size + 1))
    assert sorted(high for high, low in pairs if not low) == list(range(1, places - size + 1))
    assert all(high + low == places + 1 for high, low in pairs if low)
    assert size == 2 or 2 in [high for high, _ in pairs[len(pairs) // 2 :]]


THREE = [Entrant(1), Entrant(2), Entrant(3)]


def games(*results):
    for home, away, scored, conceded in results:
        yield Game(home, away, outcome_of(scored, conceded), scored, conceded)
        yield Game(away, home, outcome_of(conceded, scored), conceded, scored)


def test_the_table_counts_points_and_form():
    first, second, third = table(THREE, games((3, 1, 2, 0), (3, 2, 1, 1)), RULES)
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
    top = table(THREE, results, Rules(tie_breaks=tie_breaks))[0]
    assert (top.team, top.decided_by) == (leader, reason)


def test_a_circle_of_wins_goes_on_to_the_next_tie_break():
    rows = table(THREE, games((1, 2, 1, 0), (2, 3, 2, 0), (3, 1, 4, 0)), RULES)
    assert [(row.team, row.decided_by) for row in rows] == [
        (team, "Score difference") for team in (3, 2, 1)
    ]


def test_bonuses_penalties_and_rulings():
    rules = Rules(
        close_loss_bonus=1,
        clean_sheet_bonus=2,
        scoring_bonus=4,
        casualty_bonus=8,
        forfeit_penalty=16,
    )
    won, lost = games((1, 2, 3, 2))
    results = [won.but(casualties=3), lost, forfeit(2, 3, 2), forfeit(3, 2, 2)]
    rows = table([*THREE[:2], Entrant(3, adjustment=-32)], results, rules)
    assert [(row.points, row.extra_points) for row in rows] == [(15, 12), (4, 1), (-48, -48)]


def test_each_divisions_leader_is_seeded_before_any_runner_up():
    entrants = [Entrant(team, "AB"[team > 3], has_left=team == 3) for team in range(1, 6)]
    results = games(
        (3, 1, 9, 0), (3, 2, 9, 0), (1, 2, 1, 0), (1, 2, 1, 0), (2, 1, 1, 0), (5, 4, 1, 1)
    )
    rows = table(entrants, results, RULES)
    assert [(row.team, row.place) for row in rows] == [(1, 1), (2, 2), (3, 3), (4, 1), (5, 2)]
    assert [each.team for each in of_a_table(rows)] == [1, 4, 2, 5]


def test_head_to_head_waits_until_all_have_met_and_then_applies_to_those_still_level():
    four = [Entrant(team) for team in (1, 2, 3, 4)]
    results = games(
        (1, 4, 9, 0), (2, 1, 1, 0), (3, 4, 1, 0), (4, 3, 0, 0), (4, 1, 0, 0), (4, 2, 0, 0)
    )
    rules = Rules(tie_breaks=("head_to_head", "fewest_conceded"))
    # 1, 2 and 3 are level, and 3 has met neither of the others.
    assert [(row.team, row.decided_by) for row in table(four, results, rules)][:3] == [
        (2, ""),
        (3, ""),
        (1, "Fewest conceded"),
    ]


def test_a_forfeit_is_not_turning_up():
    rows = table(THREE[:2], [forfeit(1, 2, None), forfeit(2, 1, None)], Rules(loss_points=1))
    assert [row.points for row in rows] == [0, 0]


def test_the_tables_note_names_only_the_points_and_tie_breaks_in_force():
    rules = Rules(loss_points=1, clean_sheet_bonus=2, tie_breaks=("wins",))
    assert how_it_is_ranked(rules) == (
        "Points: 3 for a win, 1 for a draw, 1 for a loss, 2 for conceding nothing. "
        "Tie-breaks, in order: most wins, older team."
    )
