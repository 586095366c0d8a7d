import pytest
from hypothesis import given
from hypothesis import strategies as st

from pbbl.rules.dice import Roll
from pbbl.rules.match import takings
from pbbl.rules.match.events import Answer, FinalWhistle, Strike
from pbbl.rules.match.objections import objection_to
from pbbl.rules.match.plays.casualty import CAUSES, Casualty
from pbbl.rules.match.plays.feat import FEATS, Feat
from pbbl.rules.match.settlement import Settlement, settle
from pbbl.rules.money import Item
from pbbl.rules.report.angles import angles
from pbbl.rules.settings import Rules
from pbbl.rules.teams.effects import fold
from pbbl.rules.values import from_json, to_json
from tests.support.values import RULES, K, Paper, ground_with, roster_of

HOME_TD, AWAY_TD = Feat("touchdown", "home", "h1"), Feat("touchdown", "away", "a1")
HOME_GOAL = Feat("field_goal", "home", "h2")
BLOCK = Casualty("away", "a5", "block", "h1")


def finished(*plays, **options):
    paper = Paper(**options).answer_the_rest()
    for play in (*plays, FinalWhistle()):
        paper.add(play)
    return paper


def settled(paper):
    assert paper.answer_the_rest().state.can_be_confirmed
    return settle(paper.state)


def after(paper, side):
    return fold(paper.snapshot.team(side).roster, settled(paper).side(side).roster_effects)


def test_each_deed_earns_its_points():
    passes = Feat("completion", "home", "h3"), Feat("interception", "home", "h4")
    paper = finished(HOME_TD, HOME_GOAL, *passes)
    paper.answer("mvp", "h5", "home")
    assert [player.spp for player in after(paper, "home").players[:6]] == [3, 3, 1, 2, 5, 0]


def test_a_field_goal_is_worth_what_the_league_says():
    paper = finished(HOME_GOAL, rules=Rules(field_goal_points=2, field_goal_spp=1))
    assert (paper.state.home.score, after(paper, "home").player("h2").spp) == (2, 1)


@pytest.mark.parametrize(("cause", "points"), [("block", 2), ("foul", 0), ("crowd", 0)])
def test_league_case_15_only_a_block_earns_points(cause, points):
    paper = finished(BLOCK.but(cause=cause))
    paper.answer("injury", 61)
    assert after(paper, "home").player("h1").spp == points
    assert after(paper, "away").player("a5").status == "dead"


def test_the_apothecary_offers_either_result_once_a_match():
    paper = finished(
        BLOCK, BLOCK.but(player="a6"), away=roster_of("human", None, "a", apothecaries=1)
    )
    paper.answer("injury", 64)
    paper.answer("apothecary", 41)
    paper.answer("treatment", "miss_next_game")
    paper.answer("injury", "dead")
    assert "apothecary" not in paper.due
    roster = after(paper, "away")
    assert [roster.player(each).status for each in ("a5", "a6")] == ["active", "dead"]
    assert roster.player("a5").misses_next_game


@pytest.mark.parametrize(("die", "status"), [(3, "dead"), (4, "active")])
def test_regeneration_cancels_the_casualty_but_not_its_points(die, status):
    paper = finished(BLOCK, away=roster_of("undead", prefix="a"))
    paper.answer("injury", "dead")
    paper.answer("regeneration", die)
    assert after(paper, "away").player("a5").status == status
    assert after(paper, "home").player("h1").spp == 2


def test_decay_takes_two_rolls():
    paper = finished(BLOCK, away=roster_of("nurgle", prefix="a"))
    paper.answer("injury", 53)
    paper.answer("injury", 55)
    rotter = after(paper, "away").player("a5")
    assert (rotter.ma, rotter.av) == (4, 7)


def test_the_winner_keeps_the_second_die():
    paper = Paper()
    paper.answer("fans", 8, "home")
    paper.answer("fans", 4, "away")
    paper.answer_the_rest().add(HOME_TD)
    paper.add(FinalWhistle())
    paper.answer("winnings", 3, "home")
    paper.answer("winnings_again", 1)
    paper.answer("winnings", 3, "away")
    assert [side.gold for side in settled(paper).sides] == [
        (Item("Winnings", 40 * K),),
        (Item("Winnings", 30 * K),),
    ]


@pytest.mark.parametrize(
    ("value", "treasury", "expenses"),
    [(1_740, 60, 0), (1_750, 60, 10), (1_890, 60, 10), (1_900, 60, 20), (1_900, 10, 10)],
)
def test_league_case_3_spiralling_expenses_stop_at_nothing(value, treasury, expenses):
    assert takings.spiralling_expenses(value * K, RULES, treasury=treasury * K) == expenses * K


@pytest.mark.parametrize(
    ("outcome", "steps"), [("win", [0, 0, 1]), ("draw", [-1, 0, 1]), ("loss", [-1, 0, 0])]
)
def test_fan_factor_follows_the_result(outcome, steps):
    assert [takings.fan_factor_step(total, 6, outcome) for total in (5, 6, 7)] == steps


def test_a_fan_factor_roll_that_cannot_matter_is_not_asked_for():
    paper = finished(HOME_TD)
    assert "fan_factor" not in paper.due
    assert [side.fan_factor for side in settled(paper).sides] == [(0, 1), (0, 0)]


def test_stadium_case_7_each_stand_needs_an_edge_of_its_own():
    paper = Paper(ground_with("terracing", "grandstand"))
    paper.answer("nomination", "right_side")
    second = next(prompt for prompt in paper.state.due if prompt.rule == "nomination")
    paper.add(Answer(second.key, second.title, choice="right_side"))
    paper.answer("weather", 7)
    while other := next((p for p in paper.state.due if p.is_plain_roll), None):
        paper.answer(other.rule, other.dice.totals[-1])
    assert "cannot kick off" in objection_to(paper.state, HOME_TD)
    paper.answer("nomination", "home_end")
    assert (paper.state.edges, objection_to(paper.state, HOME_TD)) == (
        {1: "right_side", 2: "home_end"},
        "",
    )


def rickety_match(third_roll):
    paper = Paper(
        ground_with("not-so-grandstand"), away=roster_of("human", None, "a", fan_factor=5)
    )
    paper.answer_the_rest()
    for play in (HOME_TD, AWAY_TD):
        paper.add(play)
        paper.answer("stand", 3)
    paper.add(HOME_GOAL)
    assert paper.due == []
    paper.add(HOME_TD)
    paper.answer("stand", third_roll)
    return paper


def test_stadium_case_10_a_collapse():
    paper = rickety_match(3)
    paper.answer("fallen", 8)
    paper.add(AWAY_TD)
    assert paper.due == []
    paper.add(FinalWhistle())
    home, away = settled(paper).sides
    assert away.fan_factor == (5, 4)
    assert home.ground_effects[0].debt.amount == 20 * K


def test_stadium_case_11_it_stands():
    state = rickety_match(4).state
    assert (state.due, state.repairs) == ([], [])


def test_stored_dice_are_read_again_when_an_earlier_event_changes():
    paper = rickety_match(3)
    first_touchdown = next(event.id for event in paper.log if event.body == HOME_TD)
    paper.add(Strike(first_touchdown))
    assert paper.state.repairs == []  # The same 3, but now after only two touchdowns.
    assert [len(paper.state.struck), len(paper.state.void)] == [1, 1]


def test_an_event_can_go_before_or_replace_another():
    paper = Paper().answer_the_rest()
    first = paper.add(HOME_TD)
    paper.add(AWAY_TD, before=first)
    paper.add(HOME_GOAL, replaces=first)
    scores = [(line.kind, line.score) for line in paper.state.timeline if line.score]
    assert scores == [("touchdown", (0, 1)), ("field_goal", (1, 1))]


def test_a_corrected_event_keeps_its_dice():
    paper = Paper().answer_the_rest()
    first = paper.add(BLOCK)
    paper.answer("injury", 61)
    second = paper.add(BLOCK.but(by="h2"), replaces=first)
    paper.add(BLOCK.but(by="h3"), replaces=second)
    assert (paper.due, paper.state.away.dead, paper.state.void) == ([], {"a5"}, [])


def test_a_2d6_is_not_read_as_the_3d6_of_a_changed_result():
    paper = finished(home=roster_of("orc", None, "h", fan_factor=7))
    paper.answer("fan_factor", 10, "home")
    paper.add(HOME_TD)
    assert [str(p.dice) for p in paper.state.due if p.rule == "fan_factor"] == ["3D6"]


def test_a_level_play_off_goes_to_a_shoot_out_and_may_pay_double():
    paper = finished(is_playoff=True, rules=Rules(playoffs_double_winnings=True))
    assert paper.due == ["shoot_out"]
    paper.answer("shoot_out", "away")
    settlement = settled(paper)
    assert [side.outcome for side in settlement.sides] == ["loss", "win"]
    assert [item.amount for item in settlement.away.gold] == [70 * K, 70 * K]
    assert next(angles(settlement, set_a_record=False)).key == "shoot_out"


def test_the_first_answer_wins():
    paper = Paper()
    prompt = next(each for each in paper.state.due if each.rule == "fans")
    for total in (5, 9):
        paper.add(Answer(prompt.key, prompt.title, Roll(total)))
    assert paper.answer_the_rest().state.gate.home_fans == 5_000


def test_a_score_by_a_casualty_blocks_confirmation_but_not_play():
    paper = finished(BLOCK, Feat("touchdown", "away", "a5")).answer_the_rest()
    assert "already a casualty" in paper.state.problems[0].text
    assert (paper.state.away.score, paper.state.can_be_confirmed) == (1, False)


sides = st.sampled_from(["home", "away"])
players = st.sampled_from(["h1", "h2", "a1", "a2", "nobody"])
event_ids = st.integers(1, 30).map("e{}".format)
bodies = st.one_of(
    st.builds(Feat, st.sampled_from(list(FEATS)), sides, players),
    st.builds(Casualty, sides, players, st.sampled_from(list(CAUSES)), st.none() | players),
    st.builds(Strike, event_ids),
    st.just(FinalWhistle()),
)
placings = st.dictionaries(st.sampled_from(["before", "replaces"]), event_ids, max_size=1)


@given(st.lists(st.tuples(bodies, placings, st.booleans()), max_size=15))
def test_no_log_makes_the_referee_fail_or_stick(steps):
    away = roster_of("nurgle", {"rotter": 9}, "a")
    paper = Paper(
        ground_with("not-so-grandstand"),
        home=roster_of("orc", None, "h", apothecaries=1),
        away=away,
    )
    for body, placing, answers in steps:
        paper.add(body, **placing)
        if answers:
            paper.answer_the_rest()
    paper.add(FinalWhistle())
    while problems := paper.answer_the_rest().state.problems:
        paper.add(Strike(problems[0].event))
    if paper.state.phase != "after":  # An earlier strike named the whistle's id in advance.
        return
    settlement = settled(paper)
    assert from_json(Settlement, to_json(settlement)) == settlement
