"""The match rows of the stadium cases, through the services."""

import pytest

from matches.models import Result
from pbbl.core.refusals import Refused
from pbbl.rules.match.plays.pushed import Pushed
from pbbl.rules.stadiums.ground import Pitch
from pbbl.rules.teams.effects import AssetChanged
from tests.support.cast import Game, ground, roster
from tests.support.values import K


@pytest.fixture
def at(cast):
    """Starts a match at the Orcs' ground, which has these upgrades."""

    def start(*upgrades, **options):
        cast.set_ground(cast.orcs, *upgrades, **options)
        return cast.match()

    return start


def fan_factors(cast, home, away):
    cast.alter(cast.orcs, AssetChanged("fan_factor", home))
    cast.alter(cast.humans, AssetChanged("fan_factor", away))


def sky(game):
    state = game.state
    return state.opening_sky.severity, state.weather


def test_7_no_kick_off_until_each_stand_has_an_edge_of_its_own(at):
    game = at("terracing", "grandstand").answer("weather", 7).answer("nomination", "home_end")
    game.answer("fans", 7, "home").answer("fans", 7, "away")
    with pytest.raises(Refused, match="not one of the choices"):
        game.answer("nomination", "home_end")
    with pytest.raises(Refused, match="First: Nominate"):
        game.score("home")
    assert game.answer("nomination", "away_end").score("home").state.score == (1, 0)


def test_8_the_gate_is_capped_and_fame_is_not(cast, at):
    fan_factors(cast, 18, 2)
    game = at().answer("fans", 12, "home").answer("fans", 12, "away").finish()
    assert (Result.objects.get().gate, game.state.gate.turned_away) == (35_000, 9_000)
    assert game.state.fame("home") == 2


def test_9_seats_beyond_the_first_35000_earn_gold(cast, at):
    cast.set_rules(fans="classic", seat_income=10 * K)
    fan_factors(cast, 9, 9)
    game = at("grandstand").answer("fans", 41, "home").answer("fans", 38, "away").kick_off()
    game.whistle().answer("winnings", 1, "home").finish()
    assert (Result.objects.get().gate, cast.orcs.treasury) == (75_000, (330 + 30 + 40) * K)


def third_touchdown(cast, at, roll):
    fan_factors(cast, 0, 5)
    game = at("not-so-grandstand").kick_off()
    game.score("home").answer("stand", 3).score("away").answer("stand", 3)
    assert game.score("home", 2, "field_goal").due == []
    return game.score("home", 3).answer("stand", roll)


def test_10_a_stand_falls_on_the_third_touchdown(cast, at):
    game = third_touchdown(cast, at, 3).answer("fallen", 8)
    assert game.score("home", 4).due == []
    game.whistle().answer("fan_factor", 12, "away").finish()
    assert (cast.humans.fan_factor, [debt.amount for debt in ground(cast.orcs).debts]) == (
        4,
        [20 * K],
    )


def test_11_it_stands_on_a_4(cast, at):
    third_touchdown(cast, at, 4).finish()
    assert ground(cast.orcs).debts == ()


def test_12_a_hurricane_tests_every_stand(cast, at):
    fan_factors(cast, 5, 0)
    game = at("terracing", "grandstand").answer("weather", 4).answer("severity", 6)
    game.answer("hurricane", 5).answer("fallen", 7).answer("hurricane", 6).kick_off()
    game.whistle().answer("fan_factor", 5, "home").finish()
    assert [(debt.piece, debt.amount) for debt in ground(cast.orcs).debts] == [(1, 34 * K)]
    assert (cast.orcs.fan_factor, Result.objects.get().seats) == (4, 90_000)


def test_13_walls_stop_the_wind(at):
    assert sky(at("high-walls").answer("weather", 4).answer("severity", 3)) == (0, "nice")


def test_14_a_glass_roof_does_not_stop_a_hurricane(at):
    game = at("high-walls", "glass-roof", "terracing").answer("weather", 10).answer("severity", 6)
    assert (sky(game), "hurricane" in game.due) == ((6, "hurricane"), True)


def test_14_an_opaque_roof_does_and_no_severity_is_asked(at):
    game = at("high-walls", "opaque-roof", "terracing").answer("weather", 10)
    assert (sky(game), {"hurricane", "severity"} & {*game.due}) == ((0, "nice"), set())


def test_15_air_conditioning_under_glass(at):
    game = at("high-walls", "glass-roof", "air-conditioning")
    game.answer("weather", 3).answer("severity", 3).answer("machine", "off")
    assert sky(game) == (4, "sweltering_heat")
    assert sky(game.change_answer("machine", 2)) == (2, "very_sunny")


def test_16_floodlights_thin_the_fog_unless_they_are_off(at):
    game = at("floodlights").answer("lights", "on").answer("weather", 5).answer("severity", 2)
    assert sky(game) == (1, "mist")
    assert sky(game.change_answer("severity", 6)) == (3, "mist")
    assert sky(game.change_answer("lights", "off")) == (6, "fog")


def test_17_central_heating_turns_a_blizzard_to_snow(cast, client, at):
    game = at("central-heating").answer("weather", 12).answer("severity", 2)
    board = cast.url("match_kick_board", game.fixture.pk) + "?x=23&y=8"
    assert "his limit is 6" in client.get(board).text
    assert sky(game.answer("machine", 2)) == (3, "snow")
    assert "his limit is 11" in client.get(board).text


def test_18_the_pitch_wears_in_order_and_bites_in_the_next_match(cast, client, at):
    game = at("undersoil-heating", "sprinklers", tracks=(2, 3, 0, 6))
    game.answer("weather", 12).answer("severity", 1).kick_off().whistle()
    game.answer("cut", 4).answer("track", "cut").answer("tending", 2).finish()
    assert ground(cast.orcs).pitch == Pitch(1, 7, 0, 6)
    assert "Wet pitch" in client.get(cast.url("match", cast.match().fixture.pk)).text


def test_19_sand_stays_dry(cast, at):
    game = at("sand-surface", "sprinklers", tracks=(5, 0, 0, 0))
    game.answer("weather", 11).answer("severity", 2).finish()
    assert ground(cast.orcs).pitch.dry == 5


def test_20_astrogranite_never_changes_so_no_die_is_asked_for(cast, at):
    game = at("astrogranite").answer("weather", 3).answer("severity", 3).kick_off().whistle()
    assert not {"cut", "track", "tending"} & {*game.due}
    game.finish()
    assert ground(cast.orcs).pitch == Pitch(7, 0, 0, 0)


def test_29_away_from_home_only_the_necromancers_core_power_works(cast):
    cast.set_ground(cast.humans, "graveyard")
    game = cast.match().kick_off().hurt("away", 2, "dead").hurt("home", 2, "dead").whistle()
    game.answer("necromancer", game.player("home", 2), "away")
    assert "graveyard" not in game.due
    game.finish()
    assert [(p.number, p.position.name) for p in roster(cast.humans).players[11:]] == [
        (2, "Zombie")
    ]


def test_at_home_the_graveyard_raises_whoever_the_necromancer_leaves(cast, at):
    game = at("graveyard").kick_off().hurt("away", 2, "dead").hurt("home", 2, "dead").whistle()
    game.answer("necromancer", game.player("away", 2)).answer("graveyard", "raise").finish()
    risen = roster(cast.orcs).players[11:]
    assert [(each.position.name, each.ma) for each in risen] == [
        ("Zombie", 4),
        ("Graveyard Zombie", 3),
    ]
    assert cast.findings() == []


def test_30_snotlings_travel(cast):
    cast.set_ground(cast.humans, "snotlings")
    cast.alter(cast.humans, AssetChanged("cheerleaders", 1))
    game = cast.match().answer("fans", 7, "home").answer("fans", 7, "away").kick_off()
    game.answer("kick_off", 6).answer("contest", 2, "away").answer("contest", 3, "home")
    assert "Humans total 5 (+1 cheerleaders, +2 Snotlings)." in game.told
    assert [game.state.side(side).rerolls_this_half for side in ("home", "away")] == [2, 3]


def test_31_walls_stop_the_stadiums_push(at):
    game = at("stadium", "walled-sidelines").kick_off()
    game.log(Pushed("away", game.player("away", 1), "left_side"))
    assert game.told.endswith("He is prone in his square, and takes an armour roll.")


def test_32_a_neutral_ground_keeps_only_what_travels(cast):
    cast.set_ground(cast.orcs, "stadium", "icon-of-the-chaos-gods")
    fixture = cast.fixture()
    fixture.neutral = True
    fixture.save()
    game = Game(fixture).answer("deck", "Random Events").answer("cards", 5, "home").kick_off()
    assert "Orcs draw 3 cards, only Random Events." in game.told
    assert not {"awe", "roar"} & {prompt.rule for prompt in game.state.prompts.open}
    game.finish()
    assert (Result.objects.get().seats, ground(cast.orcs).pitch) == (None, Pitch())
