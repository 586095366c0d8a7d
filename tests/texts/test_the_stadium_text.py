"""The stadium text, sentence by sentence."""

import pytest

from pbbl.core.refusals import Refused
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.rules.stadiums.effects import Aged
from pbbl.rules.stadiums.ground import Pitch, ground_status
from stadiums import grounds
from stadiums.models import ContingentOffer
from stadiums.services.contingent import answer_offer
from stadiums.services.ideas import accept_idea, propose_idea
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from stadiums.services.purchases import buy_upgrade, pay_debt, set_necromancer
from stadiums.services.upkeep import roll_for_bill
from tests.support import events as e
from tests.support.cast import Game, as_, client_for, ground, roster
from tests.support.values import MOAT, K
from tests.texts.steps import at, console, tap, words

RICH = 1_000 * K


def status(cast, team=None):
    return ground_status(ground(team or cast.orcs), cast.league.rules)


def buy(cast, upgrade, **how):
    buy_upgrade(**as_(cast.orcs.coach), team=cast.orcs, upgrade=upgrade, **how)


def grow_older(cast, seasons=1):
    grounds.apply(cast.change(cast.orcs), [Aged()] * seasons)


def bills_at_the_close(cast, roll=None):
    """What the Orcs owe, by label. Each of their upkeep rolls is `roll`."""
    cast.set_rules(upkeep_dice="coaches" if roll else "site")
    if cast.season.status != "running":
        cast.start_season()
    cast.close_season()
    for bill in cast.orcs.bills.filter(season=cast.season, unrolled__isnull=False):
        roll_for_bill(**as_(cast.orcs.coach), bill=bill, total=roll)
    return {bill.label: bill.amount for bill in cast.orcs.bills.filter(season=cast.season)}


def in_weather(cast, upgrades, total, severity=None, **ground):
    game = at(cast, *upgrades, **ground).answer("weather", total)
    return game.answer("severity", severity) if severity else game


def pitch_after(game, *, cut=1):
    """The pitch after the match, before the groundskeeper's work."""
    game.kick_off().whistle()
    if "cut" in game.due:
        game.answer("cut", cut)
    return game.state.wear.worn(game.state.venue.ground.pitch)


def push_off(game, side, edge):
    return tap(game, kind="pushed", subject=f"{side}:{game.player(side, 1)}", edge=edge)


def arguing(game, side):
    tap(game, kind="sent_off", player=f"{side}:{game.player(side, 1)}")
    return console(game)


# Grounds and buying


def test_a_new_team_has_no_upgrades_and_35000_seats(cast, client):
    page = words(client.get(cast.url("ground", cast.orcs.pk)))
    assert "35,000" in page and ground(cast.orcs).pieces == ()


def test_no_more_fans_get_in_than_there_are_seats(cast):
    cast.set_rules(fans="classic")
    home, away = (cast.add_team(name, fan_factor=9) for name in ("Reds", "Blues"))
    game = cast.match(home, away).answer("fans", 30, "home").answer("fans", 20, "away")
    assert "The gate is 35,000, with 15,000 turned away." in console(game)


def test_a_construction_lets_more_fans_in(cast):
    cast.set_rules(fans="classic")
    home, away = (cast.add_team(name, fan_factor=9) for name in ("Reds", "Blues"))
    game = at(cast, "terracing", home=home, away=away)
    game.answer("fans", 30, "home").answer("fans", 20, "away")
    assert "The gate is 50,000." in console(game)


def test_the_pitchs_condition_bears_on_a_match(cast):
    game = at(cast, tracks=(0, 7, 0, 0)).kick_off()
    assert "Wet pitch. −1 to pick up, for both teams." in console(game)


PRICES = {
    "sloping-field": 150,
    "stream": 120,
    "trees": 80,
    "stumps": 80,
    "training-room": 100,
    "icon-of-the-chaos-gods": 200,
    "underworld-contacts": 230,
    "sprinklers": 30,
    "undersoil-heating": 30,
    "sand-surface": 100,
    "astrogranite": 200,
    "floodlights": 70,
    "stewarding": 110,
    "player-searches": 40,
    "walled-sidelines": 120,
    "air-conditioning": 50,
    "central-heating": 50,
    "dugout-facilities": 160,
    "high-walls": 100,
    "glass-roof": 200,
    "opaque-roof": 300,
}


def test_any_team_buys_each_upgrade_at_its_written_price(cast):
    cast.set_rules(reroll_upkeep=True)
    cast.set_treasury(cast.orcs, 5_000 * K)
    for upgrade, price in PRICES.items():
        before = cast.orcs.treasury
        buy(cast, upgrade)
        assert before - cast.orcs.treasury == price * K, upgrade


def test_a_natural_reason_wins_a_lower_price_from_the_commissioner(cast):
    asked = ask_for_reduction(
        **as_(cast.orcs.coach), team=cast.orcs, upgrade="trees", reason="We play in a wood."
    )
    rule_on_petition(**as_(cast.commissioner), petition=asked, price=20 * K, note="")
    buy(cast, "trees")
    assert cast.orcs.treasury == 310 * K


def test_a_new_idea_joins_the_list_and_is_cheaper_for_its_inventor(cast):
    idea = propose_idea(**as_(cast.orcs.coach), team=cast.orcs, proposal=MOAT)
    priced = MOAT.but(price=100 * K)
    accept_idea(**as_(cast.commissioner), idea=idea, upgrade=priced, reduction=25, note="")
    for team in (cast.orcs, cast.humans):
        cast.buy(team, f"idea-{idea.pk}")
    assert (cast.orcs.treasury, cast.humans.treasury) == (255 * K, 250 * K)


# Constructions


def test_there_are_four_constructions_and_plain_capacity_too(cast):
    cast.set_treasury(cast.orcs, RICH)
    seats = []
    for upgrade in (
        "capacity-expansion",
        "not-so-grandstand",
        "terracing",
        "grandstand",
        "stadium",
    ):
        buy(cast, upgrade)
        seats.append(status(cast).seats)
    assert seats == [36_000, 41_000, 56_000, 96_000, 156_000]


def test_a_stadium_is_on_all_four_edges(cast):
    game = at(cast, "stadium").kick_off()
    for edge in ("left_side", "right_side", "home_end", "away_end"):
        push_off(game, "away", edge)
    assert game.told.count("He takes +1 to injury.") == 4


@pytest.mark.parametrize("stand", ["not-so-grandstand", "terracing", "grandstand"])
def test_each_other_stand_is_given_one_edge_before_the_kick_off(cast, stand):
    game = at(cast, stand).answer("weather", 7).answer("fans", 7, "home").answer("fans", 7, "away")
    with pytest.raises(Refused, match="First: Nominate an edge"):
        game.score("home")
    assert "is at the left side." in console(game.answer("nomination", "left_side"))


def test_a_stadium_needs_250k_of_construction(cast):
    cast.set_treasury(cast.orcs, RICH)
    buy(cast, "capacity-expansion", quantity=24)
    with pytest.raises(Refused, match="Needs 10k more of construction"):
        buy(cast, "stadium")
    cast.buy(cast.orcs, "capacity-expansion", "stadium")
    assert status(cast).has("stadium")


def test_a_grandstand_pushes_a_home_player_back_on_5_and_uses_no_template(cast):
    game = at(cast, "grandstand").answer("nomination", "home_end").kick_off()
    push_off(game, "home", "home_end").answer("comes_back", 4)
    assert "takes an injury roll" in game.state.timeline[-1].text
    push_off(game, "home", "home_end").answer("comes_back", 5)
    assert game.state.timeline[-1].text.endswith("comes back unhurt.")
    assert "template" not in console(game)


def test_only_a_stadium_throws_him_back_by_the_template(cast):
    game = push_off(at(cast, "stadium").kick_off(), "home", "away_end").answer("comes_back", 5)
    assert "comes back unhurt by the throw-in template." in console(game)


def test_a_grandstand_may_give_a_reroll_each_half_on_10(cast):
    game = at(cast, "grandstand").kick_off().answer("roar", 10)
    assert "Re-rolls this half 3–2" in console(game)
    game.log(e.NewHalf(2)).answer("roar", 9)
    assert "Re-rolls this half 2–2" in console(game)


def test_terracing_adds_1_to_the_injury_of_a_visitor_at_its_edge(cast):
    game = at(cast, "terracing").answer("nomination", "left_side").kick_off()
    for side, edge in (("away", "right_side"), ("home", "left_side")):
        push_off(game, side, edge)
    assert "+1 to injury" not in game.told
    assert "He takes +1 to injury." in push_off(game, "away", "left_side").told


def test_terracing_adds_1_when_the_home_coach_argues(cast):
    game = at(cast, "terracing").kick_off()
    assert "On 6+ he goes to the reserves" in arguing(game, "away")
    assert "On 5+ (+1 at this ground) he goes" in arguing(game, "home")


def test_a_not_so_grandstand_adds_1_to_injury_in_a_pitch_invasion(cast):
    """Case 33."""
    game = at(cast, "not-so-grandstand").answer("fans", 7, "home").answer("fans", 7, "away")
    page = console(game.kick_off().answer("kick_off", 12))
    for team in ("Orcs", "Humans"):
        hit = f"Each player of {team} is hit on 6+ (no modifier), and takes an injury roll (+1 for"
        assert hit in page
    assert "Log a casualty from it as the crowd's." in page


def test_a_not_so_grandstand_rolls_after_each_touchdown(cast):
    game = at(cast, "not-so-grandstand").kick_off().score("home").score("away")
    assert game.due == ["stand", "stand"]


@pytest.mark.parametrize(("total", "losses"), [(2, (1, 0)), (7, (1, 0)), (8, (0, 1)), (12, (0, 1))])
def test_a_collapse_costs_home_a_fan_factor_on_2_to_7_and_else_the_visitors(cast, total, losses):
    home, away = (cast.add_team(name, fan_factor=5) for name in ("Reds", "Blues"))
    game = at(cast, "not-so-grandstand", home=home, away=away).kick_off()
    game.score("home").answer("stand", 2).answer("fallen", total).score("away").whistle()
    game.answer("fan_factor", 5, "home").answer("fan_factor", 5, "away").finish()
    assert (5 - roster(home).fan_factor, 5 - roster(away).fan_factor) == losses


def test_a_fallen_stand_is_unusable_until_it_is_repaired_for_20k(cast):
    at(cast, "not-so-grandstand").kick_off().score("home").answer("stand", 2).finish()
    [repair] = ground(cast.orcs).debts
    assert (repair.amount, status(cast).seats) == (20 * K, 35_000)
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=repair.id)
    assert status(cast).seats == 40_000


def test_a_hurricane_is_as_six_touchdowns_for_every_construction_each_time(cast):
    """Case 36, in part."""
    game = in_weather(cast, ["capacity-expansion", "terracing"], 4, 6)
    assert game.due.count("hurricane") == 2
    game.answer("hurricane", 5).answer("fallen", 7).answer("hurricane", 6).kick_off()
    assert "The Capacity Expansion collapses!" in game.told
    game.answer("kick_off", 7).answer("weather", 10).answer("severity", 6)
    assert [each.title for each in game.state.due] == ["Does the Terracing at the left side hold?"]


def test_what_a_hurricane_fells_costs_a_third_of_its_price(cast):
    """Case 36, in part."""
    buy(cast, "capacity-expansion", quantity=6)
    cast.match().answer("weather", 4).answer("severity", 6).answer("hurricane", 4).finish()
    assert [debt.amount for debt in ground(cast.orcs).debts] == [20 * K]
    assert status(cast).seats == 35_000 and cast.findings() == []


def test_each_construction_rolls_2d6_less_its_age_from_its_second_season(cast):
    """Case 35."""
    buy(cast, "capacity-expansion")
    grow_older(cast, 5)
    buy(cast, "capacity-expansion", quantity=20)
    buy(cast, "capacity-expansion", quantity=4)
    assert [(each.count, each.age) for each in ground(cast.orcs).pieces] == [(1, 5), (24, 0)]
    assert bills_at_the_close(cast, roll=7) == {"Capacity Expansion, of age 5": 2 * K}


def test_a_construction_keeps_its_years_when_it_changes_its_type(cast):
    cast.set_treasury(cast.orcs, RICH)
    cast.buy(cast.orcs, "terracing", "terracing")
    grow_older(cast, 3)
    buy(cast, "grandstand", convert=1)
    buy(cast, "stadium")
    assert [(each.upgrade, each.age) for each in ground(cast.orcs).pieces] == [("stadium", 3)]


def test_every_other_upgrade_pays_10_per_cent_more_each_year(cast):
    buy(cast, "dugout-facilities")
    grow_older(cast, 2)
    assert bills_at_the_close(cast) == {"Dugout Facilities": 48 * K}


def test_an_upgrade_that_is_not_paid_for_falls_into_disrepair(cast):
    buy(cast, "floodlights")
    bills_at_the_close(cast)
    cast.start_season()
    assert [each.fault for each in status(cast).pieces] == ["In disrepair."]


# Homefield upgrades


def on_the_slope(cast):
    game = at(cast, "sloping-field").answer("toss", "away")
    return game.answer("toss_choice", "downhill").answer("toss_choice", "kick").kick_off()


def test_the_teams_change_ends_of_a_slope_at_half_time(cast):
    game = on_the_slope(cast)
    assert "Downhill Humans" in console(game)
    assert "Downhill Orcs" in console(game.log(e.NewHalf(2)))


def test_the_toss_winner_may_take_an_end_of_the_slope_in_place_of_the_ball(cast):
    told = on_the_slope(cast).told
    assert "Humans choose to play downhill first. Orcs choose to kick." in told


def test_downhill_is_1_more_ma_and_2_less_to_go_for_it(cast):
    assert "Downhill: +1 MA and −2 to Go For It." in console(on_the_slope(cast))


def test_a_ball_bounces_downhill_by_the_template(cast):
    game = tap(on_the_slope(cast), kind="request", rule="sloping-field").answer("slope", 2)
    assert "one square downhill, diagonally to the left. Downhill is the way that Humans" in (
        console(game)
    )


@pytest.mark.parametrize(("die", "end"), [(3, "home"), (4, "away")])
def test_a_stream_carries_a_loose_ball_d3_squares_the_way_that_each_drive_rolls(cast, die, end):
    game = at(cast, "stream").kick_off().answer("stream", die).log(e.Turn(1)).answer("drift", 2)
    assert f"The ball drifts 2 squares towards the {end} end." in console(game)
    tap(game.score("home"), kind="request", rule="stream").answer("drift", 1)
    assert "The ball drifts 1 square downstream." in console(game)
    assert "1 square towards the away end" in console(game.answer("stream", 6))


def test_each_coach_places_one_tree_but_not_by_halfway_or_in_a_wide_zone(cast):
    """Case 38."""
    game = at(cast, "trees")
    for square in ("12,8", "13,8", "15,8", "5,4", "5,12"):
        with pytest.raises(Refused, match="not one of the choices"):
            game.answer("obstacle", square)
    game.answer("obstacle", "1,8").answer("obstacle", "16,5")
    assert "Orcs place a tree at 1, 8. Humans place a tree at 16, 5." in game.told
    assert "obstacle" not in [each.rule for each in game.state.prompts.open]


@pytest.mark.parametrize(("length", "needed"), [("Long", 6), ("Short", 5), ("Quick", 4)])
def test_a_tree_knocks_a_pass_down_by_its_range(cast, length, needed):
    game = at(cast, "trees").kick_off()
    for die, result in ((needed - 1, "The pass clears"), (needed, "The tree knocks the pass down")):
        tap(game, kind="request", rule="trees").answer("pass_range", length).answer("tree", die)
        assert game.state.timeline[-1].text.startswith(result)


@pytest.mark.parametrize("obstacle", ["trees", "stumps"])
def test_a_player_pushed_into_a_tree_or_a_stump_is_knocked_down_where_he_is(cast, obstacle):
    page = console(at(cast, obstacle).kick_off())
    assert "A player pushed into one is knocked down in his own square." in page


def test_each_coach_places_two_stumps_but_not_by_halfway_or_in_a_wide_zone(cast):
    game = at(cast, "stumps")
    with pytest.raises(Refused, match="not one of the choices"):
        game.answer("obstacle", "14,8")
    for square in ("26,8", "2,5", "11,11", "16,8"):
        game.answer("obstacle", square)
    assert len(game.state.obstacles) == 4
    assert "obstacle" not in [each.rule for each in game.state.prompts.open]


def test_a_stump_can_be_leapt_but_not_walked_through(cast):
    assert "Leap it or go round." in console(at(cast, "stumps").kick_off())


def test_a_training_room_leaves_one_reroll_to_face_upkeep(cast):
    cast.set_rules(reroll_upkeep=True)
    buy(cast, "training-room")
    assert list(bills_at_the_close(cast)) == ["Training Room", "Re-roll 1"]
    assert cast.humans.bills.count() == 2


@pytest.mark.parametrize(
    ("upgrade", "deck"),
    [("icon-of-the-chaos-gods", "Random Events"), ("underworld-contacts", "Dirty Tricks")],
)
def test_a_card_upgrade_adds_1_to_the_roll_for_one_deck_only(cast, upgrade, deck):
    game = at(cast, upgrade).answer("deck", deck).answer("cards", 5, "home")
    assert f"Orcs draw 3 cards, only {deck}." in console(game)


# Stadium upgrades


def test_sprinklers_take_1_from_dry_after_each_match(cast):
    game = in_weather(cast, ["sprinklers"], 11, 1, tracks=(5, 0, 0, 0))
    assert pitch_after(game).dry == 4


def test_undersoil_heating_makes_icy_gains_wet(cast):
    game = in_weather(cast, ["undersoil-heating"], 12, 1)
    assert pitch_after(game) == Pitch(wet=4)


def test_sand_is_always_at_least_5_dry(cast):
    buy(cast, "sand-surface")
    assert status(cast).pitch.dry == 5


def test_on_sand_the_groundskeeper_may_take_d6_from_cut(cast):
    game = at(cast, "sand-surface", tracks=(5, 3, 0, 8)).kick_off().whistle()
    game.answer("cut", 1).answer("track", "cut").answer("tending", 6).finish()
    assert status(cast).pitch.cut == 2


def test_astrogranite_is_always_7_dry(cast):
    in_weather(cast, ["astrogranite"], 3, 3).finish()
    assert status(cast).pitch.dry == 7


def test_astrogranite_is_never_cut(cast):
    at(cast, "astrogranite", tracks=(0, 0, 0, 6)).finish()
    assert status(cast).pitch.cut == 0


@pytest.mark.parametrize(("rolled", "left"), [(6, 3), (2, 1)])
def test_floodlights_thin_fog_by_3_to_no_less_than_1(cast, rolled, left):
    game = in_weather(cast, ["floodlights"], 5, rolled)
    assert f"Mist, severity {left} (−3 for the Floodlights)" in console(game)


def test_floodlights_may_be_left_off_if_that_is_said_first(cast):
    game = at(cast, "floodlights").answer("lights", "off").answer("weather", 5)
    assert "Fog, severity 6." in console(game.answer("severity", 6))


@pytest.mark.parametrize(("total", "verdict"), [(7, "do not stop it"), (8, "stop it")])
def test_stewards_may_stop_crowd_violence_on_8(cast, total, verdict):
    game = at(cast, "stewarding").kick_off().answer("kick_off", 12).answer("stewards", total)
    page = console(game)
    assert f"The stewards {verdict}: Pitch Invasion." in page
    assert ("is stunned on" in page) == (total == 7)


def test_a_search_sends_a_secret_weapon_off_on_his_penalty_roll(cast):
    goblins = cast.add_team("Goblins", "goblin", players={"looney": 1, "goblin": 10})
    game = at(cast, "player-searches", away=goblins).answer("search", 8)
    assert "is caught with his weapon, and sent off." in console(game)
    assert len(game.state.away.available) == 10


def test_a_player_pushed_into_a_wall_is_prone_and_rolls_for_armour(cast):
    game = push_off(at(cast, "walled-sidelines").kick_off(), "away", "home_end")
    assert "He is prone in his square, and takes an armour roll." in console(game)


def at_the_wall(cast):
    return tap(at(cast, "walled-sidelines").kick_off(), kind="request", rule="walled-sidelines")


def test_a_ball_thrown_out_hits_the_wall_on_3_and_comes_back_d3_squares(cast):
    game = at_the_wall(cast).answer("wall", 2)
    assert "The ball clears the wall, and the crowd throws it in." in console(game)
    game.change_answer("wall", 3).answer("wall_way", 3).answer("wall_distance", 2)
    assert "The ball comes back 2 squares straight" in console(game)


def test_a_ball_kicked_out_meets_the_wall_too(cast):
    """Case 34."""
    game = at(cast, "walled-sidelines").kick_off()
    url = cast.url("match_kick_board", game.fixture.pk)
    kick = {"player": f"home:{game.player('home', 1)}", "x": 20, "y": 5, "tx": 26, "ty": 7}

    def after(dice):
        return words(client_for(game.coach).get(url, kick | {"dice": dice}))

    assert "On a D6 of 3+ it comes D3 squares off the wall" in after("7-6-")
    assert "It clears the wall, and the crowd throws it in." in after("7-6-2-")
    assert "lands 4 upfield and 2 towards the left sideline from him, at 24, 3" in after(
        "7-6-3-4-2-"
    )


def test_a_ball_that_bounces_out_comes_back_one_square(cast):
    game = at_the_wall(cast).answer("wall", "bounced").answer("wall_way", 4)
    assert "The ball comes back 1 square straight" in console(game)


@pytest.mark.parametrize(("die", "way"), [(2, "to the left"), (5, "to the right")])
def test_a_ball_comes_off_the_wall_by_the_throw_in_template(cast, die, way):
    game = at_the_wall(cast).answer("wall", "bounced").answer("wall_way", die)
    assert f"1 square diagonally {way}" in console(game)


def test_air_conditioning_takes_d3_from_the_sun(cast):
    game = in_weather(cast, ["air-conditioning"], 2, 2).answer("machine", 3)
    assert "Very Sunny, severity 2 (−3 for the Air Conditioning)" in console(game)


def test_central_heating_takes_d3_from_the_snow(cast):
    game = in_weather(cast, ["central-heating"], 12, 2).answer("machine", 2)
    assert "Snow, severity 3 (−2 for the Central Heating)" in console(game)


def test_with_dugout_facilities_home_players_come_round_on_3(cast):
    game = at(cast, "dugout-facilities").kick_off()
    for side in ("home", "away"):
        game.log(e.KnockedOut(side, game.player(side, 5)))
    game.score("home").answer("wake_up", 3, "home").answer("wake_up", 3, "away")
    assert (len(game.state.home.available), len(game.state.away.available)) == (11, 10)


@pytest.mark.parametrize(("severity", "weather"), [(5, "nice"), (6, "hurricane")])
def test_high_walls_stop_all_wind_but_a_hurricane(cast, severity, weather):
    assert in_weather(cast, ["high-walls"], 10, severity).state.weather == weather


@pytest.mark.parametrize("roof", ["glass-roof", "opaque-roof"])
def test_a_roof_needs_high_walls(cast, roof):
    with pytest.raises(Refused, match="Needs High Walls"):
        buy(cast, roof)


@pytest.mark.parametrize("total", [5, 11, 12])
def test_a_glass_roof_keeps_out_fog_rain_and_snow(cast, total):
    game = in_weather(cast, ["high-walls", "glass-roof"], total)
    assert "Nice (The Glass Roof keeps it out)" in console(game)


def test_a_glass_roof_makes_the_sun_1_fiercer(cast):
    game = in_weather(cast, ["high-walls", "glass-roof"], 3, 3)
    assert "Sweltering Heat, severity 4 (+1 under the Glass Roof)" in console(game)


@pytest.mark.parametrize("roof", ["glass-roof", "opaque-roof"])
def test_a_roof_adds_1_to_the_roll_for_cut(cast, roof):
    game = in_weather(cast, ["high-walls", roof], 7)
    assert pitch_after(game, cut=4).cut == 3


@pytest.mark.parametrize("total", [2, 4, 11])
def test_an_opaque_roof_keeps_out_all_weather(cast, total):
    game = in_weather(cast, ["high-walls", "opaque-roof"], total)
    assert "Nice (The Opaque Roof keeps it out)" in console(game)


# Contingent upgrades


def a_deadly_season(cast):
    """The Orcs lose two players and the Humans one, and the Orcs are offered the Graveyard."""
    game = cast.match().kick_off().hurt("home", 2, "dead").hurt("home", 3, "dead")
    game.hurt("away", 2, "dead").finish()
    cast.close_season()
    return ContingentOffer.objects.get(upgrade="graveyard")


def accept(offer):
    answer_offer(**as_(offer.team.coach), offer=offer, accept=True)
    run_ready_jobs()


@pytest.mark.parametrize("upgrade", ["graveyard", "snotlings"])
def test_a_contingent_upgrade_is_not_for_sale_until_it_is_won(cast, upgrade):
    with pytest.raises(Refused, match="Never sold"):
        buy(cast, upgrade)


def test_only_one_team_is_offered_each_even_in_a_tie(cast):
    cast.match().kick_off().hurt("home", 2, "dead").hurt("away", 2, "dead").finish()
    cast.close_season()
    offered = ContingentOffer.objects.filter(status="open").values_list("upgrade", flat=True)
    assert sorted(offered) == ["graveyard", "snotlings"]


def test_the_graveyard_is_free_and_lasts_one_season(cast):
    offer = a_deadly_season(cast)
    before = cast.orcs.treasury
    accept(offer)
    cast.start_season()
    assert status(cast).has("graveyard") and cast.orcs.treasury == before
    cast.close_season()
    assert not status(cast).has("graveyard")


def test_the_graveyard_goes_to_the_team_with_the_most_dead(cast):
    assert a_deadly_season(cast).team == cast.orcs


def test_the_graveyard_brings_a_necromancer_who_costs_50k_to_replace(cast):
    accept(a_deadly_season(cast))
    before = cast.orcs.treasury
    set_necromancer(**as_(cast.orcs.coach), team=cast.orcs, employed=False)
    assert not status(cast).owned("graveyard").piece.has_necromancer
    set_necromancer(**as_(cast.orcs.coach), team=cast.orcs, employed=True)
    assert before - cast.orcs.treasury == 50 * K


def test_the_graveyard_raises_any_player_killed_at_home_as_a_weaker_zombie(cast):
    """Case 37."""
    goblins = cast.add_team("Goblins", "goblin", players={"looney": 1, "goblin": 10})
    game = at(cast, "graveyard", away=goblins).kick_off().hurt("away", 1, "dead").whistle()
    game.answer("graveyard", "raise").finish()
    zombie = roster(cast.orcs).squad[-1]
    assert (zombie.ma, zombie.st, zombie.ag, zombie.av) == (4, 2, 2, 6)
    assert (zombie.skills, zombie.value) == (("Regeneration",), 40 * K)


def test_the_snotlings_are_free_to_the_team_with_the_lowest_average_gate(cast):
    elves = cast.add_team("Elves", "elf")
    cast.start_season()
    for fixture in cast.season.fixtures.exclude(away=None):
        game = Game(fixture)
        for side in ("home", "away"):
            game.answer("fans", 2 if elves in (fixture.home, fixture.away) else 12, side)
        game.finish()
    cast.close_season()
    offer = ContingentOffer.objects.get(upgrade="snotlings")
    before = cast.team("Elves").treasury
    accept(offer)
    assert status(cast, elves).has("snotlings") and cast.team("Elves").treasury == before


def test_the_snotlings_add_2_to_kick_off_rolls_for_one_season_only(cast):
    cast.set_ground(cast.humans, "snotlings")
    game = cast.match().answer("fans", 7, "home").answer("fans", 7, "away").kick_off()
    game.answer("kick_off", 6).answer("contest", 2, "away")
    assert "Humans total 4 (+2 Snotlings)." in console(game)
    game.finish()
    cast.close_season()
    assert not status(cast, cast.humans).has("snotlings")
