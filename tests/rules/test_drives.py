"""What the referee brings up before kick-off and during play."""

import pytest

from pbbl.rules.dice import Roll
from pbbl.rules.match.inducements import Basket, Mercenary
from pbbl.rules.match.objections import objection_to
from pbbl.rules.match.settlement import settle
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import Ground, Piece
from pbbl.rules.teams.effects import Improved, PointsEarned, fold
from pbbl.rules.teams.player import Improvement
from tests.support import events as e
from tests.support.values import MOAT, K, Paper, ground_with, roster_of

TD = e.Feat("touchdown", "home", "h1")
GOBLINS = roster_of("goblin", {"looney": 1, "goblin": 10}, "a")


def playing(*upgrades, **options):
    pieces = tuple(Piece(n, key) for n, key in enumerate(upgrades, start=1))
    paper = Paper(Ground(pieces), **options).answer_the_rest()
    paper.add(e.Skipped(tuple(paper.state.steps)))
    return paper


def card(paper):
    return " | ".join(f"{line.title}: {line.text}" for line in paper.state.card)


def offered(paper, side):
    return [player.id for player in paper.state.side(side).available]


def hiring(basket, side="home", **options):
    paper = playing(treasury=2_000 * K, **options)
    paper.answer("petty_cash", {"amount": 1_500 * K}, side)
    paper.answer("inducements", {"basket": basket}, side)
    return paper


def test_a_match_has_only_the_steps_that_it_needs():
    def steps(paper):
        return list(dict.fromkeys(prompt.step for prompt in paper.state.prompts.open))

    assert steps(Paper(rules=Rules(stadiums=False))) == ["weather", "fans", "toss"]
    built = ground_with("floodlights", "player-searches", "terracing", "trees")
    busy = Paper(built, home=roster_of("undead", {"zombie": 9}, "h"), away=GOBLINS, treasury=90 * K)
    assert steps(busy) == ["journeymen", "lights", "weather", "petty_cash", *steps(busy)[4:]]
    assert steps(busy)[-5:] == ["fans", "searches", "stands", "obstacles", "toss"]


def test_only_an_optional_step_can_be_skipped():
    paper = Paper()
    paper.add(e.Skipped(tuple(paper.state.steps)))
    assert (paper.state.phase, paper.state.step) == ("before", "weather")
    assert paper.answer_the_rest().state.phase == "playing"


@pytest.mark.parametrize(("kicking", "weather"), [(True, "blustery"), (False, "nice")])
def test_the_core_weather_has_no_severity(kicking, weather):
    paper = Paper(rules=Rules(stadiums=False, kicking=kicking))
    paper.answer("weather", 10)
    assert (paper.state.weather, paper.due) == (weather, ["fans", "fans"])


def test_undead_choose_their_journeymen():
    paper = Paper(home=roster_of("undead", {"zombie": 9}, "h"))
    paper.answer("journeymen", "1")
    titles = [player.title for player in paper.state.home.players.values()][9:]
    assert titles == ["Journeyman (Skeleton)", "Journeyman (Zombie)"]


def test_last_times_edges_are_one_answer_and_a_new_stand_is_still_asked():
    built = ground_with("terracing", "grandstand", "not-so-grandstand")
    paper = Paper(built, last_edges={2: "away_end", 3: "left_side"})
    paper.answer("nomination", "as_before")
    assert list(paper.state.due[-1].choices) == ["right_side", "home_end"]
    paper.answer("nomination", "home_end")
    assert paper.state.edges == {1: "home_end", 2: "away_end", 3: "left_side"}


def test_an_obstacle_needs_a_legal_square_of_its_own():
    paper = Paper(ground_with("trees"))
    paper.answer("obstacle", "5,8", "home")
    squares = next(p.choices for p in paper.state.prompts.open if p.rule == "obstacle")
    assert ({"5,8", "13,8", "5,4", "1,8"} & {*squares}, len(squares)) == (set(), 140)


def test_the_toss_winner_may_take_an_end_of_the_slope_and_ends_change():
    paper = playing("sloping-field")
    paper.answer("toss", "away")
    paper.answer("toss_choice", "downhill", "away")
    paper.answer("toss_choice", "receive", "home")
    assert (paper.state.for_the_match["Downhill"], "Away kick off" in card(paper)) == ("Away", True)
    paper.add(e.NewHalf(2))
    assert (paper.state.for_the_match["Downhill"], "Home kick off" in card(paper)) == ("Home", True)


def test_the_gap_in_team_value_is_spent_before_petty_cash():
    paper = playing(home=roster_of("orc", None, "h", rerolls=2), treasury=500 * K)
    paper.answer("inducements", {"basket": Basket({"bribes": 1})}, "away")
    assert paper.state.away.gold == []
    paper.answer("petty_cash", {"amount": 150 * K}, "away")  # Now the dearer team.
    assert [item.amount for item in paper.state.away.gold] == [-100 * K]


@pytest.mark.parametrize(
    ("basket", "why"),
    [
        (Basket({"igor": 1}), "not on offer"),
        (Basket(stars=("griff-oberwald",)), "not on offer"),
        (Basket({"bribes": 4}), "3 at most"),
        (Basket(stars=("ripper", "ripper")), "different star players"),
        (Basket(mercenaries=(Mercenary("troll"),) * 2), "Troll: 1 at most"),
        (Basket(mercenaries=(Mercenary("lineman", "Dodge"),)), "cannot add Dodge"),
        (Basket(mercenaries=(Mercenary("lineman"),) * 5, stars=("ripper",)), "17 fit players"),
        (Basket({"extra-team-training": 4, "bribes": 3}), "100k over the budget of 600k"),
    ],
)
def test_a_basket_must_be_legal(basket, why):
    paper = playing(treasury=600 * K)
    paper.answer("petty_cash", {"amount": 600 * K}, "home")
    shop = next(p.shop for p in paper.state.prompts.open if p.shop and p.side == "home")
    assert why in shop.obstacle(basket)


def test_a_star_whom_both_hire_plays_for_neither():
    morg = {"basket": Basket(stars=("morg-n-thorg",))}
    paper = hiring(morg["basket"])
    assert len(paper.state.home.players) == 12
    paper.answer("inducements", morg, "away")
    state = paper.state
    assert (len(state.home.players), len(state.away.players)) == (11, 11)
    assert state.home.gold[0].amount == -430 * K


def test_a_star_gets_no_apothecary_and_a_wandering_one_treats_a_second_player():
    basket = Basket({"wandering-apothecaries": 1}, stars=("ripper",))
    paper = hiring(basket, home=roster_of("orc", None, "h", apothecaries=1))
    asked = []
    for player in ("m-home-ripper", "h1", "h2", "h3"):
        paper.add(e.Casualty("home", player, "fall"))
        paper.answer("injury", 41)
        asked.append("apothecary" in [each.rule for each in paper.state.follow_ups])
        paper.answer("apothecary", 42) if asked[-1] else paper.answer_the_rest()
    assert asked == [False, True, True, False]


def test_igor_rolls_one_regeneration_again():
    paper = hiring(Basket({"igor": 1}), home=roster_of("undead", None, "h"))
    for player in ("h1", "h2"):
        paper.add(e.Casualty("home", player, "fall"))
        paper.answer("injury", "dead")
        paper.answer("regeneration", 2)
        if player == "h1":
            paper.answer("igor", 4)
    assert (paper.due, paper.state.home.dead) == ([], {"h2"})


def test_rerolls_from_the_crowd_and_awe_last_one_half_and_overtime_has_no_roll():
    teams = {side: roster_of("orc", None, side[0], rerolls=2) for side in ("home", "away")}
    paper = playing("stadium", is_playoff=True, **teams)
    paper.answer("roar", 9)
    paper.answer("awe", 6)
    assert (paper.state.home.rerolls_this_half, paper.state.away.rerolls_this_half) == (3, 1)
    paper.add(e.NewHalf(2))
    assert (paper.state.home.rerolls_this_half, "The awe roll" in card(paper)) == (2, True)
    paper.add(e.NewHalf(3))
    assert "awe" not in card(paper)
    paper.add(TD)
    assert card(paper) == "Sudden death: That wins it. Blow the final whistle."


def test_the_master_chef_counts_faces_and_not_a_total():
    paper = hiring(
        Basket({"halfling-master-chef": 1}), away=roster_of("human", None, "a", rerolls=3)
    )
    paper.answer("chef", {"roll": Roll(11, (4, 1, 6), by_server=True)})
    assert (paper.state.home.rerolls_this_half, paper.state.away.rerolls_this_half) == (2, 1)


def test_a_knocked_out_player_is_offered_again_once_his_state_is_unknown():
    paper = hiring(Basket({"bloodweiser-babes": 1}))
    paper.snapshot = paper.snapshot.but(
        home=paper.snapshot.home.but(ground=ground_with("dugout-facilities"))
    )
    paper.add(e.KnockedOut("home", "h2"))
    assert "h2" not in offered(paper, "home")
    paper.add(TD)
    assert "h2" in offered(paper, "home")
    assert "He returns on 2+ (Dugout Facilities, +1 for Bloodweiser Babes)." in card(paper)
    paper.answer("wake_up", 1)
    assert "h2" not in offered(paper, "home")
    paper.add(TD)
    paper.answer("wake_up", 2)
    assert (paper.state.home.knocked_out, paper.due) == ({}, [])


@pytest.mark.parametrize(
    ("die", "stays", "may_argue"), [(5, True, True), (4, False, True), (1, False, False)]
)
def test_terracing_helps_the_home_coach_argue(die, stays, may_argue):
    paper = playing("terracing")
    paper.add(e.SentOff("home", "h2"))
    assert "h2" not in offered(paper, "home")
    paper.answer("argue", die)
    assert ("h2" in offered(paper, "home"), paper.state.home.may_argue) == (stays, may_argue)


def test_get_the_ref_gives_a_bribe_unless_the_stewards_stop_it():
    paper = playing("stewarding")
    paper.answer("kick_off", 2)
    paper.add(e.SentOff("away", "a2"))
    paper.answer("argue", "no")
    paper.answer("bribe", 2)
    assert ("a2" in offered(paper, "away"), paper.state.away.supplies["bribes"]) == (True, 0)
    paper.answer("stewards", 8)
    assert ("a2" in offered(paper, "away"), len(paper.state.void)) == (False, 1)


def test_a_secret_weapon_can_be_caught_before_the_match_or_after_a_drive():
    searched = playing("player-searches", away=GOBLINS)
    searched.answer("search", 8)
    assert "a1" not in offered(searched, "away")
    paper = playing(away=GOBLINS, rules=Rules(argue_the_call=False))
    paper.add(TD)
    assert "a1" in offered(paper, "away")
    paper.answer("weapon", "played")
    assert "a1" not in offered(paper, "away")


def test_a_pitch_invasion_has_fame_and_the_loose_planks_in_it():
    paper = Paper(ground_with("not-so-grandstand"))
    paper.answer("fans", 12, "home")
    paper.answer("fans", 3, "away")
    paper.answer_the_rest().add(e.Skipped(tuple(paper.state.steps)))
    paper.answer("kick_off", 12)
    assert "Each player of Away is stunned on 3+ (+2 FAME, +1 Not-so-Grandstand)." in card(paper)
    assert "Each player of Home is stunned on 5+ (+1 Not-so-Grandstand)." in card(paper)


def test_the_rock_hits_the_lower_side_with_a_fan_favourite_counted():
    loved = fold(roster_of("orc", None, "h"), [Improved("h1", Improvement("Fan Favourite"))])
    paper = playing(home=loved)
    paper.answer("kick_off", 11)
    for side in ("home", "away"):
        paper.answer("contest", 3, side)
    assert card(paper).count("A random player") == 1 and "player of Away takes" in card(paper)
    paper.answer("favourites", "0")
    assert card(paper).count("A random player") == 2


def test_a_hurricane_in_mid_match_must_be_rolled_for_once_and_wears_nothing():
    paper = playing("grandstand")
    for _ in range(2):
        paper.answer("kick_off", 7)
        paper.answer("weather", 4)
        paper.answer("severity", 6)
        paper.add(TD)
    assert (paper.due, paper.state.weather, paper.state.opening_weather) == (
        ["hurricane"],
        "hurricane",
        "nice",
    )
    paper.answer("hurricane", 5)
    paper.add(e.NewHalf(2))
    assert "home crowd" not in card(paper)


@pytest.mark.parametrize(
    ("side", "edge", "fate"),
    [
        ("away", "left_side", "takes +1 to injury"),
        ("home", "left_side", "takes an injury roll"),
        ("home", "right_side", "comes back unhurt on a D6 of 5+"),
        ("away", "home_end", "takes an injury roll"),
    ],
)
def test_a_push_is_told_what_happens_at_that_edge(side, edge, fate):
    paper = playing("terracing", "grandstand")
    paper.add(e.Pushed(side, f"{side[0]}1", edge))
    assert fate in paper.state.timeline[-1].text
    assert bool(paper.state.follow_ups) == ("comes back" in fate)


def test_a_boot_attack_needs_the_skill():
    booter = fold(roster_of("orc", None, "h"), [Improved("h1", Improvement("Boot Attack"))])
    paper = playing(home=booter)
    assert "does not have" in objection_to(paper.state, e.Booted("away", "a1", "h2"))
    paper.add(e.Booted("away", "a1", "h1"))
    paper.answer("boot", 4)
    assert "prone where he stands" in paper.state.timeline[-1].text


@pytest.mark.parametrize(
    ("moment", "shown"), [("half", [1, 0, 1]), ("drive", [1, 1, 1]), ("touchdown", [0, 1, 0])]
)
def test_a_leagues_own_upgrade_comes_up_at_its_moment(moment, shown):
    paper = playing("moat", rules=Rules(inventions=(MOAT.but(key="moat", moment=moment),)))
    seen = [card(paper).count("Moat")]
    for play in (TD, e.NewHalf(2)):
        paper.add(play)
        seen.append(card(paper).count("Moat"))
    assert seen == shown


def test_nothing_on_the_card_is_needed_and_turns_are_optional():
    paper = playing("stream", "stadium", "stewarding", away=GOBLINS)
    for play in (e.Turn(3), TD, e.NewHalf(2), e.Feat("completion", "away", "a2")):
        paper.add(play)
    assert (paper.due, [(line.half, line.turn) for line in paper.state.timeline[-3:]]) == (
        [],
        [(1, 3), (1, 0), (2, 0)],
    )
    assert "begun already" in objection_to(paper.state, e.NewHalf(2))
    assert "for a play-off" in objection_to(paper.state, e.NewHalf(3))


def test_a_shoot_out_adds_unused_rerolls_and_goes_on_while_it_is_level():
    paper = playing(is_playoff=True)
    paper.add(e.FinalWhistle())
    paper.answer("shoot_out", "dice")
    for rule, home, away in (("unused", "2", "0"), ("shot", 3, 5), ("shot", 1, 4)):
        paper.answer(rule, home, "home")
        paper.answer(rule, away, "away")
    assert settle(paper.answer_the_rest().state).winner == "away"


@pytest.mark.parametrize(
    ("was_forced", "die", "status"),
    [(False, 3, "retired"), (False, 4, "active"), (True, None, "active")],
)
def test_a_star_may_leave_a_team_that_concedes_by_choice(was_forced, die, status):
    famous = fold(roster_of("human", None, "a"), [PointsEarned("a1", 50), PointsEarned("a2", 50)])
    paper = playing(away=famous)
    paper.add(e.Feat("completion", "away", "a1"))
    paper.add(e.FinalWhistle("away", was_forced))
    assert paper.due.count("walks_out") == (not was_forced)
    if die:
        paper.answer("walks_out", die)
    away = settle(paper.answer_the_rest().state).away
    assert (fold(famous, away.roster_effects).player("a1").status, bool(away.gold)) == (
        status,
        was_forced,
    )


@pytest.mark.parametrize(
    ("victims", "asked"), [("human", True), ("goblin", False), ("nurgle", False)]
)
def test_nurgles_rot_has_its_limits(victims, asked):
    paper = playing(home=roster_of("nurgle", None, "h"), away=roster_of(victims, None, "a"))
    paper.add(e.Casualty("away", "a1", "foul", "h1", harms=("dead",)))
    paper.add(e.FinalWhistle())
    assert ("rot" in paper.due) == asked


def test_a_full_roster_raises_nobody():
    paper = playing(home=roster_of("undead", {"zombie": 16}, "h"))
    paper.add(e.Casualty("away", "a1", "crowd", harms=("dead",)))
    paper.add(e.FinalWhistle())
    assert "necromancer" not in paper.due
    paper.add(e.Casualty("home", "h1", "crowd", harms=("dead",)))
    assert "necromancer" in paper.due
