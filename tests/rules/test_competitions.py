from collections import Counter
from random import Random

import pytest

from pbbl.rules.season import places, swiss
from pbbl.rules.season.bracket import kept_apart
from pbbl.rules.season.draw import round_robin
from pbbl.rules.season.stages import Plan, places_in_words
from pbbl.rules.season.table import Entrant, Game, table
from pbbl.rules.season.terms import Terms
from pbbl.rules.settings import Rules


@pytest.mark.parametrize("teams", [8, 13, 32])
def test_a_swiss_shares_out_byes_and_home_matches_with_no_rematch(teams):
    chance = Random(teams)
    points = dict.fromkeys(range(1, teams + 1), 0)
    byes = Counter()
    played = []
    for number in range(1, 5):
        ranked = sorted(points, key=lambda team: -points[team])
        field = [swiss.Contender(team, points[team], byes[team]) for team in ranked]
        pairings, bye = swiss.pair(field, played, number)
        assert (
            len({team for each in pairings for team in (each.home, each.away)} | {bye} - {None})
            == teams
        )
        if number == 2 and teams % 4 == 0:
            assert all(points[each.home] == points[each.away] for each in pairings)
        byes[bye] += bye is not None
        played += pairings
        for each in pairings:
            points[chance.choice([each.home, each.away])] += 3
    assert len({frozenset((each.home, each.away)) for each in played}) == len(played)
    assert max(byes.values()) <= 1
    assert set(Counter(each.home for each in played).values()) <= {1, 2, 3}


@pytest.mark.parametrize("groups", ["ABBA", "ABAB", "ABCDDCBA", "ABCDBADC", "ABCCBA", "ABCABC"])
def test_nobody_meets_his_own_group_in_the_first_round(groups):
    pairs = kept_apart(list(groups))
    assert sorted(seed for pair in pairs for seed in pair if seed) == [*range(1, len(groups) + 1)]
    assert all(groups[high - 1] != groups[low - 1] for high, low in pairs if low)


@pytest.mark.parametrize(
    ("plan", "words", "taken"),
    [
        (Plan(last_place=2, of_each_group=True), "the top 2 of each group", [1, 2, 3, 4]),
        (Plan(first_place=5, last_place=8), "5th to 8th", [5, 6, 7, 8]),
        (Plan(first_place=-2), "the bottom 2", [7, 8]),
    ],
)
def test_a_stage_takes_the_places_that_it_names(plan, words, taken):
    order = [places.Finisher(n, n, group="AB"[n % 2]) for n in range(1, 9)]
    assert [each.team for each in places.qualifiers(order, plan)] == taken
    assert places_in_words(plan) == words


def test_those_who_fall_in_one_round_share_a_place_unless_they_play_for_it():
    ties = [
        places.Decided(1, (1, 4), 1),
        places.Decided(1, (2, 3), 3),
        places.Decided(2, (1, 3), 3),
    ]
    third = places.Decided(2, (4, 2), 4, is_for_third=True)
    for played, expected in ((ties, [2, 3, 1, 3]), ([*ties, third], [2, 4, 1, 3])):
        found = places.overall([places.of_a_knock_out([1, 2, 3, 4], played)])
        assert [found[team] for team in (1, 2, 3, 4)] == expected


def test_each_further_leg_swaps_the_grounds():
    assert [(each.round, each.home) for each in round_robin([1, 2], legs=3)] == [
        (1, 1),
        (2, 2),
        (3, 1),
    ]


@pytest.mark.parametrize(
    ("tie_break", "first"),
    [
        ("completions", 1),
        ("completions_against", 1),
        ("kills_difference", 2),
        ("lower_team_value", 2),
    ],
)
def test_any_figure_can_break_a_tie(tie_break, first):
    games = [Game(1, 2, "draw", 1, 1, completions=3), Game(2, 1, "draw", 1, 1, kills=1)]
    entrants = [Entrant(team, standings={"team_value": 10 - team}) for team in (1, 2)]
    best = table(entrants, games, Rules(), Terms(tie_breaks=(tie_break,)))[0]
    assert best.team == first and best.decided_by


def test_points_a_match_can_rank_a_table():
    games = [Game(1, 3, "win", 1, 0), Game(1, 3, "draw", 0, 0), Game(2, 3, "win", 1, 0)]
    rows = table([Entrant(1), Entrant(2)], games, Rules(), Terms(ranking="average"))
    assert [(row.team, row.average_shown) for row in rows] == [(2, "3.00"), (1, "2.00")]
