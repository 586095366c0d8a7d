from itertools import islice

import pytest

from pbbl.rules.dice import D68
from pbbl.rules.races import RACES
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import quote
from pbbl.rules.teams.effects import Injured, Recovered, fold
from pbbl.rules.teams.injuries import Injury, injury_for
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.roster import journeymen_for, team_value
from tests.support.values import RULES, K, draft_of, roster_of


def test_there_are_24_races_and_105_positions():
    assert (len(RACES), sum(len(race.positions) for race in RACES.values())) == (24, 105)


@pytest.mark.parametrize("race", RACES.values(), ids=RACES)
def test_every_race_can_start_with_a_kicker_for_20k_more(race):
    cost = quote(draft_of(race.key, kicker=True), RULES)
    assert cost.problems == ()
    assert cost.total == 11 * race.line[0].cost + 20 * K


@pytest.mark.parametrize("race", RACES)
def test_made_up_names_never_repeat_and_fit_a_roster(race):
    names = list(made_up_names(race, seed=77))
    assert len(set(names)) == len(names) > 1_000
    assert max(map(len, names)) <= 40
    assert names[0] not in islice(made_up_names(race, 77, taken={names[0]}), 20)


@pytest.mark.parametrize(
    ("draft", "problem"),
    [
        (draft_of("human", {"lineman": 10}), "Add 1 more player"),
        (draft_of("halfling", {"halfling": 17}), "16 players at most"),
        (draft_of("human", {"lineman": 9, "ogre": 2}), "Ogre: 1 at most"),
        (draft_of("chaos-pact", {"marauder": 13}, kicker=True), "Marauder: 12 at most"),
        (draft_of("human", {"lineman": 10, "ogre": 1}, kicker=True), "must be a Lineman"),
        (draft_of("halfling", rerolls=9), "Re-rolls: 0 to 8"),
        (draft_of("human", fan_factor=10), "Fan Factor: 0 to 9"),
        (draft_of("human", cheerleaders=-1), "Cheerleaders: 0 to"),
        (draft_of("undead", apothecaries=1), "none for Undead"),
        (draft_of("human", rerolls=8, fan_factor=6), "10k over the budget of 1,000k"),
    ],
)
def test_an_illegal_draft_says_why(draft, problem):
    [found] = quote(draft, RULES).problems
    assert problem in found


def test_there_is_no_kicker_without_the_kicking_rules():
    assert "no Kickers" in quote(draft_of("orc", kicker=True), Rules(kicking=False)).problems[0]


def test_the_casualty_table():
    harms = [injury_for(roll).harm for roll in D68.totals]
    lasting = ["niggling", "niggling", "ma", "ma", "av", "av", "ag", "st"]
    assert harms == ["badly_hurt"] * 24 + ["miss_next_game"] * 8 + lasting + ["dead"] * 8
    assert str(injury_for(58)) == "Smashed Collar Bone (−1 ST)"


def test_league_case_8_an_injury_lowers_team_value_only_while_he_is_out():
    roster = roster_of("human", {"blitzer": 1, "lineman": 11}, rerolls=6, fan_factor=6)
    hurt = fold(roster, [Injured("p1", Injury("st"))])
    back = fold(hurt, [Recovered("p1")])
    assert [team_value(each) for each in (roster, hurt, back)] == [1_000 * K, 910 * K, 1_000 * K]
    assert back.player("p1").st == 2


def test_league_case_9_a_stat_never_falls_below_one():
    troll = fold(roster_of("orc", {"troll": 1}), [Injured("p1", Injury("ag"))]).player("p1")
    assert (troll.ag, troll.misses_next_game) == (1, True)


def test_journeymen_make_up_eleven_and_count_in_team_value():
    roster = roster_of("human", {"lineman": 16})
    hurt = fold(roster, [Injured(f"p{n}", Injury("miss_next_game")) for n in range(1, 7)])
    [journeyman] = journeymen_for(hurt, id_prefix="j")
    assert (journeyman.number, journeyman.skills) == (17, ("Loner",))
    assert team_value(hurt) == 11 * 50 * K


def test_a_new_team_counts_no_journeymen_for_players_that_it_has_not_bought():
    short = roster_of("human", {"lineman": 3}, rerolls=1)
    assert team_value(short) == 200 * K
    assert team_value(short.but(has_played=True)) == 600 * K
