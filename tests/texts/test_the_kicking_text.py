"""The kicking text, sentence by sentence."""

import pytest

from pbbl.core.refusals import Refused
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.effects import PointsEarned
from pbbl.teams.services.improvements import choose_improvement, roll_improvement
from pbbl.teams.services.market import hire_player
from tests.support.cast import as_, client_for, numbered, roster
from tests.support.values import K, position
from tests.texts.steps import board, console, tap, teach, words

PUNT = {"kind": "punt", "x": 10, "y": 8, "tx": 16, "ty": 8}
SHOT = {"kind": "field_goal", "x": 22, "y": 8, "tx": 26, "ty": 8}
KICK_OFF = {"kind": "kickoff", "x": 12, "y": 8, "tx": 20, "ty": 8}
KEEP = 0  # In place of Kick's re-roll.
BOOMING = {"skills": ["Kick", "Booming Kick"], "using": "Booming Kick"}
SPECIALIST = {"skills": ["Kick", "Kickoff Specialist"]}
STRONG_LEG = {"skills": ["Kick", "Strong Leg"], "using": "Strong Leg", "strength": 4}


def board_of(cast, game, **query):
    url = cast.url("match_kick_board", game.fixture.pk)
    kicker = {"player": f"home:{game.player('home', 1)}"}
    return words(client_for(game.coach).get(url, kicker | query))


def learn(cast, team, number, skill):
    """Takes that skill on a normal improvement roll."""
    cast.alter(team, PointsEarned(numbered(team, number).as_value().id, 6))
    roll_improvement(**as_(team.coach), player=numbered(team, number), faces=(1, 2))
    choose_improvement(**as_(team.coach), player=numbered(team, number), choice=skill)
    return numbered(team, number).as_value().skills


# The Kick Action


def test_a_team_has_one_kick_action_a_turn(cast):
    assert "One Kick Action a turn" in console(cast.match().kick_off())


def test_the_player_moves_and_then_kicks():
    assert "after his move" in board(**PUNT)


def test_a_kick_action_takes_the_place_of_the_teams_pass():
    assert "in place of the team's pass" in board(**SHOT)
    assert "in place of the team's pass" not in board(**KICK_OFF)


@pytest.mark.parametrize("dice", [[12, KEEP], [5, KEEP, 1], [2, KEEP]])
def test_a_kick_action_is_always_a_turnover(dice):
    assert "Turnover." in board(dice, **PUNT)


def test_the_kicker_picks_any_target_square():
    assert "It lands on its target" in board([12, KEEP], **PUNT | {"tx": 7, "ty": 3})


def test_the_distance_counts_the_target_square():
    assert "Distance 6" in board(**PUNT)


def test_an_accurate_kick_must_beat_the_distance_on_2d6():
    assert "Accurate on a 2D6 of 7+" in board(**PUNT)


def test_no_kick_goes_over_11_squares():
    assert "Distance 11" in board(**PUNT | {"tx": 21})
    assert "Out of range: that is a distance of 12" in board(**PUNT | {"tx": 22})


def test_a_field_goal_is_at_minus_1():
    assert "Modifier −1" in board(**SHOT)


def test_a_field_goal_from_a_wide_zone_is_at_minus_1_more():
    assert "From a wide zone −1" in board(**SHOT | {"y": 4})


def test_a_player_who_is_no_kicker_is_at_minus_2():
    assert "No Kick skill −2" in board(skills=[], **PUNT)


def test_each_tackle_zone_is_minus_1():
    assert "Tackle zones −2" in board(zones=2, **PUNT)


def test_a_roll_that_only_equals_the_distance_is_inaccurate():
    assert "6 is inaccurate." in board([6], **PUNT)


def test_an_inaccurate_kick_goes_half_as_far_rounded_down_and_is_shanked():
    assert "Shanked 1 to his right. It lands 4 squares short" in board(
        [6, KEEP, 1], **PUNT | {"tx": 17}
    )


def test_an_even_natural_roll_pulls_d6_squares_to_the_right():
    assert "Shanked 6 to his right." in board([6, KEEP, 6], zones=1, **PUNT)


def test_an_odd_roll_pulls_d6_squares_to_the_left():
    assert "Shanked 5 to his left." in board([5, KEEP, 5], zones=1, **PUNT)


def test_a_result_of_2_or_less_is_a_fumble():
    assert "Fumbled. The ball bounces from his square." in board([4], skills=[], **PUNT)


def test_a_player_under_the_ball_must_catch_it_as_an_inaccurate_pass(cast):
    catch = "a player standing there must catch it as an inaccurate pass"
    assert catch in board([12, KEEP], **PUNT)
    assert catch not in board([2, KEEP], **PUNT)
    game = cast.match().kick_off()
    assert catch in tap(game, kind="punt", player=f"home:{game.player('home', 1)}").told


def test_with_nobody_standing_there_the_ball_bounces():
    assert "or it bounces." in board([12, KEEP], **PUNT)


# The kick-off


def test_a_kick_off_needs_a_player_set_up_to_take_it(cast):
    game = cast.match().kick_off()
    assert "Pick the kicker first" in board_of(cast, game, kind="kickoff", player="")


@pytest.mark.parametrize(
    ("square", "reason"),
    [({"x": 13}, "behind the line of scrimmage"), ({"y": 4}, "He needs Hook Kick")],
)
def test_he_is_not_on_the_line_of_scrimmage_or_in_a_wide_zone(square, reason):
    page = board(**KICK_OFF | square)
    assert reason in page and "Tap the kicker's square" in page


def test_with_nobody_to_take_it_a_kick_off_is_a_touchback(cast):
    game = cast.match().kick_off()
    assert "With nobody there, it is a touchback." in board_of(cast, game, kind="kickoff")
    assert "Nobody can kick off, so it is a touchback." in console(tap(game, kind="touchback"))


def test_a_kick_off_is_rolled_as_any_other_kick():
    assert "Shanked 2 to his right. It lands 4 squares short" in board([8, KEEP, 2], **KICK_OFF)


def test_a_fumbled_kick_off_is_a_touchback():
    assert "Fumbled. Touchback" in board([2, KEEP], **KICK_OFF)


# Field goals


def test_a_kick_action_through_the_middle_of_the_end_zone_is_a_field_goal():
    assert "It is a goal!" in board([8], **SHOT)


@pytest.mark.parametrize(("shank", "result"), [(1, "It is a goal!"), (2, "It misses")])
def test_the_goal_is_three_squares_wide(shank, result):
    assert result in board([12, KEEP, shank], weather="blustery", **SHOT)


def test_a_field_goal_is_aimed_at_one_of_those_squares():
    assert "one of the three squares between the posts" in board(**SHOT | {"ty": 6})


def test_the_crossbar_adds_2_to_the_distance():
    assert "Distance + bar 6" in board(**SHOT)


def test_a_ball_that_only_lands_or_is_fumbled_in_the_goal_area_does_not_score():
    close = SHOT | {"x": 25}
    assert "No goal: a halved kick never scores." in board([4, KEEP, 1], **close)
    assert "It is a goal" not in board([2, KEEP], **close)


def test_a_field_goal_is_worth_one_point(cast):
    result = cast.match().kick_off().score("home", kind="field_goal").finish().fixture.result
    assert (result.home_score, result.away_score) == (1, 0)


def test_a_field_goal_earns_3_star_player_points(cast):
    game = cast.match().kick_off().score("home", 4, "field_goal").whistle()
    game.answer("mvp", game.player("home", 1), "home").finish()
    assert numbered(cast.orcs, 4).spp == 3


# Kickers


def hire_a_kicker(cast):
    pick = Pick(position("orc", "lineman"), is_kicker=True)
    hire_player(**as_(cast.orcs.coach), team=cast.orcs, pick=pick)
    return roster(cast.orcs).squad[-1]


def test_a_team_has_one_kicker_at_most(cast):
    hire_a_kicker(cast)
    with pytest.raises(Refused, match="Kicker"):
        hire_a_kicker(cast)


def test_a_kicker_is_a_line_player_with_kick_and_the_kicking_skills(cast):
    kicker, lineman = hire_a_kicker(cast), roster(cast.orcs).squad[0]
    assert (kicker.stats, kicker.skills) == (lineman.stats, ("Kick",))
    assert "Hook Kick" in learn(cast, cast.orcs, kicker.number, "Hook Kick")


def test_a_kicker_costs_20k_more(cast):
    assert hire_a_kicker(cast).value == 70 * K and cast.orcs.treasury == 260 * K


# Skills


def test_kick_may_reroll_the_kick_roll():
    assert "Re-roll with Kick?" in board([3], **PUNT)
    assert "Struck true." in board([3, 9], **PUNT)


def test_kick_has_no_minus_2():
    assert "No modifiers" in board(**PUNT)


def test_hook_kick_ignores_the_wide_zone_on_a_field_goal():
    assert "Modifier −1" in board(skills=["Kick", "Hook Kick"], **SHOT | {"y": 4})


def test_hook_kick_may_kick_off_from_a_wide_zone():
    assert "Distance 8" in board(skills=["Kick", "Hook Kick"], **KICK_OFF | {"y": 4})


def test_a_specialist_halves_a_kick_offs_shank_rounded_down():
    assert "Shanked 2 to his right." in board([4, KEEP, 5], **KICK_OFF, **SPECIALIST)


def test_a_specialists_inaccurate_kick_off_goes_its_full_length():
    assert "It lands 8 upfield and 2" in board([4, KEEP, 5], **KICK_OFF, **SPECIALIST)


def test_a_specialist_can_still_fumble():
    assert "Fumbled. Touchback" in board([2, KEEP], **KICK_OFF, **SPECIALIST)


def test_a_specialist_and_a_booming_kick_never_go_together(client):
    both = ["Booming Kick", "Kickoff Specialist"]
    kick = {"kind": "kickoff", "from": [12, 8], "target": [20, 8], "skills": both, "using": both}
    refusal = client.post("/api/v1/kicks", kick, "application/json")
    assert refusal.json() == {"detail": "Kickoff Specialist never goes with Booming Kick."}


def test_a_booming_kick_goes_up_to_20_squares():
    assert "Distance 20" in board(**PUNT | {"x": 2, "tx": 22}, **BOOMING)
    assert "his limit is 20." in board(**PUNT | {"x": 2, "tx": 23}, **BOOMING)


def test_a_booming_kick_is_never_accurate_and_scatters_three_times_first():
    assert "Scatter 3 of 3" in board([5, 5], **PUNT, **BOOMING)
    assert "It lands 9 upfield and 1" in board([5, 5, 5, 12, KEEP, 1], **PUNT, **BOOMING)


def test_a_booming_kicks_roll_has_no_modifiers():
    page = board(zones=3, **SHOT, **BOOMING)
    assert "No modifiers" in page and "Fumbled on 2 " in page


def test_a_lucky_booming_kick_scores():
    assert "It is a goal!" in board([2, 7, 5, 4, KEEP, 1], **SHOT, **BOOMING)


def test_there_is_no_booming_kick_in_a_blizzard():
    page = board(weather="blizzard", **PUNT | {"tx": 20}, **BOOMING)
    assert "Declare Booming Kick" not in page and "his limit in a Blizzard is 6" in page


def boot(cast, die=None):
    """An Orc boots a Human of ST 3 and AG 3."""
    teach(cast, cast.orcs, 1, "Boot Attack")
    game = cast.match().kick_off()
    attacker, target = (f"{side}:{game.player(side, 1)}" for side in ("home", "away"))
    tap(game, kind="booted", player=attacker, subject=target)
    return console(game.answer("boot", die) if die else game)


def test_a_player_with_the_skill_may_boot_in_place_of_a_block(cast):
    assert "boots" in boot(cast)


@pytest.mark.parametrize(
    ("die", "result"), [(3, "Nothing happens."), (4, "prone where he stands. No armour roll.")]
)
def test_a_boot_above_st_and_ag_puts_the_target_prone_with_no_armour_roll(cast, die, result):
    assert result in boot(cast, die)


def test_a_boot_of_6_stuns(cast):
    assert "The target is stunned." in boot(cast, 6)


def test_a_boot_of_1_fells_the_attacker_with_no_armour_roll(cast):
    assert "The attacker is prone. No armour roll" in boot(cast, 1)


def test_a_fallen_attacker_is_no_turnover(cast):
    assert "and no turnover." in boot(cast, 1)


def test_a_boot_ends_a_blitzs_move(cast, client):
    assert "AG 3. In a Blitz, the attacker may not move after it." in boot(cast)
    assert "In a Blitz, it ends his move." in client.get(cast.url("team", cast.orcs.pk)).text


def test_strong_leg_is_a_strength_skill(cast):
    team = cast.add_team("Brutes", "orc", players={"black-orc-blocker": 1, "lineman": 10})
    assert "Strong Leg" in learn(cast, team, 1, "Strong Leg")


def test_strong_leg_adds_st_to_the_distance():
    assert "Distance (his limit is 15) 15" in board(**PUNT | {"tx": 25}, **STRONG_LEG)


def test_strong_leg_adds_st_to_the_kick_roll():
    assert "Strong Leg +4" in board(**PUNT, **STRONG_LEG)


def test_strong_leg_shanks_even_an_accurate_kick_by_d3():
    assert "Shanked 3 to his right. It lands 6 upfield" in board([8, KEEP, 3], **PUNT, **STRONG_LEG)


# Changes to the core rules


def test_the_kick_roll_replaces_the_kick_offs_deviation(cast):
    assert "A Kick Roll replaces the deviation." in console(cast.match().kick_off())


@pytest.mark.parametrize("total", [4, 10])
def test_4_and_10_are_blustery_and_shank_every_kick_d3_more(cast, total):
    cast.set_rules(stadiums=False)
    game = cast.match().answer("weather", total).kick_off()
    assert "Shanked 2 to his right. It lands 6 upfield" in board_of(
        cast, game, dice="12-2-", **PUNT
    )


def test_very_sunny_is_minus_1_to_kick():
    assert "Very Sunny −1" in board(weather="very_sunny", **PUNT)


def test_a_blizzard_limits_a_kick_to_6():
    assert "Distance 6" in board(weather="blizzard", **PUNT)
    assert "his limit in a Blizzard is 6" in board(weather="blizzard", **PUNT | {"tx": 17})


def test_disturbing_presence_bears_on_a_kick():
    assert "Disturbing Presence −2" in board(presence=2, **PUNT)


def test_kick_is_no_longer_a_general_skill(cast):
    with pytest.raises(Refused):
        learn(cast, cast.orcs, 1, "Kick")


def test_nerves_of_steel_ignores_tackle_zones_on_a_kick():
    assert "No modifiers" in board(skills=["Kick", "Nerves of Steel"], zones=3, **PUNT)


def test_pass_block_may_mark_the_kicker_but_nobody_may_intercept(cast, client):
    teach(cast, cast.humans, 1, "Pass Block")
    game = cast.match().kick_off()
    marked = "Pass Block may mark the kicker first, but nobody may intercept."
    assert marked in board_of(cast, game, **PUNT)
    own_kick = board_of(cast, game, player=f"away:{game.player('away', 2)}", **PUNT)
    assert marked not in own_kick and "Nobody may intercept." in own_kick
    assert "or to mark a kicker" in client.get(cast.url("team", cast.humans.pk)).text


def test_a_stunty_player_kicks_at_minus_2_more():
    assert "Modifier −4" in board(skills=["Stunty"], **PUNT)
