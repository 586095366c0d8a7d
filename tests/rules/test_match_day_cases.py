"""The worked stadium cases about a match day. Cases 7, 10 and 11 are in test_referee.py."""

import pytest

from pbbl.rules.match.events import Skipped
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import collapse, pitch, venue, weather
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.effects import Built, Removed, fold
from pbbl.rules.stadiums.ground import Ground, Piece, Pitch, ground_status
from pbbl.rules.stadiums.necromancers import has_necromancer
from pbbl.rules.stadiums.upgrades import graveyard, obstacles, player_searches, stewarding, stream
from pbbl.rules.stadiums.venue import PushedOff, venue_of
from pbbl.rules.teams.player import Improvement
from tests.support.values import RULES, K, Paper, ground_with, roster_of

UPGRADES = built_in_upgrades()
STADIUM = ("grandstand", "terracing", "stadium")


def at(*upgrades, tracks=(0, 0, 0, 0)):
    return venue_of(ground_with(*upgrades, on=Ground(pitch=Pitch(*tracks))), Ground(), RULES)


def first_rolls(ground, **snapshot):
    paper = Paper(ground, **snapshot).answer_the_rest()
    paper.add(Skipped(tuple(paper.state.steps)))
    return [prompt.rule for prompt in paper.state.prompts.open]


def won(upgrade):
    return fold(Ground(), [Built(Piece(1, upgrade))])


def sky(total, severity, ground, **lights):
    kind = weather.forecast(total, RULES)
    assert kind.base < severity <= kind.base + kind.sides
    return weather.sheltered(weather.rolled(kind, severity - kind.base), ground, **lights)


def playing(state):
    return state.severity, weather.plays_as(state, RULES)


def test_case_12_a_hurricane():
    repairs = collapse.in_a_hurricane(
        at("terracing", "grandstand", "capacity-expansion").ground, RULES
    )
    limit = collapse.collapses_on(collapse.HURRICANE_TOUCHDOWNS, RULES)
    assert {piece.name: cost for piece, cost in repairs.items()} == {
        "Terracing": 34 * K,
        "Grandstand": 50 * K,
    }
    assert (limit, collapse.whose_fans_fell(7)) == (5, "home")


def test_case_13_high_walls_stop_the_wind():
    assert playing(sky(4, 3, at("high-walls"))) == (0, "nice")


def test_case_14_only_an_opaque_roof_stops_a_hurricane():
    assert playing(sky(10, 6, at("high-walls", "glass-roof"))) == (6, "hurricane")
    assert playing(sky(10, 6, at("high-walls", "opaque-roof"))) == (0, "nice")


def test_case_15_sun_under_glass():
    ground = at("high-walls", "glass-roof", "air-conditioning")
    assert playing(hot := sky(3, 3, ground)) == (4, "sweltering_heat")
    assert playing(UPGRADES["air-conditioning"].switched_on(hot, 2)) == (2, "very_sunny")


def test_case_16_floodlights():
    lit = at("floodlights")
    assert [playing(sky(5, severity, lit)) for severity in (2, 6)] == [(1, "mist"), (3, "mist")]
    assert playing(sky(5, 6, lit, switched_off={"floodlights"})) == (6, "fog")


def test_case_17_central_heating():
    ground = at("central-heating")
    assert playing(UPGRADES["central-heating"].switched_on(sky(12, 5, ground), 2)) == (3, "snow")


def worn(ground, opening, cut_die=1, tended="icy", tending_die=1):
    wear = pitch.wear(ground, opening, cut_die)
    return pitch.tending(wear, tended, tending_die).worn(ground.ground.pitch)


def test_case_18_a_pitch_wears_in_order():
    ground = at("undersoil-heating", "sprinklers", tracks=(2, 3, 0, 6))
    after = worn(ground, weather.Weather("snowy", 4), cut_die=4, tended="cut", tending_die=2)
    assert (after, list(pitch.biting(after, RULES))) == (Pitch(1, 7, 0, 6), ["wet"])


def test_case_19_sand_stays_dry():
    assert (
        worn(at("sand-surface", "sprinklers", tracks=(5, 0, 0, 0)), weather.Weather("rainy", 2)).dry
        == 5
    )


def test_case_20_astrogranite_never_changes():
    assert worn(at("astrogranite"), weather.Weather("sunny", 3), cut_die=6) == Pitch(dry=7)


def test_a_nice_day_dries_a_pitch_unless_it_is_roofed_and_a_roof_cuts_it():
    nice = weather.rolled(weather.forecast(7, RULES))
    assert worn(at(), nice, cut_die=2) == Pitch(dry=1)
    assert worn(at("high-walls", "glass-roof"), nice, cut_die=2) == Pitch(cut=1)
    assert worn(at("high-walls"), sky(4, 3, at("high-walls"))) == Pitch()


def test_the_tracks_keep_their_values_when_a_surface_goes():
    laid = ground_with("astrogranite", on=Ground(pitch=Pitch(1, 2, 3, 9)))
    assert ground_status(fold(laid, [Removed(1)]), RULES).pitch == Pitch(7, 2, 3, 0)


def test_a_track_does_not_stack_with_the_same_penalty_from_the_weather():
    assert pitch.biting(Pitch(0, 7, 7, 7), RULES, "blizzard") == {
        "wet": "−1 to pick up",
        "icy": "−1 to dodge",
    }


@pytest.mark.parametrize(
    ("stats", "skills", "risen", "kept", "worth"),
    [
        (
            (9, 3, 5, 7),
            ("Dodge", "Block", "Two Heads"),
            (6, 3, 3, 6),
            ("Two Heads", "Regeneration"),
            40,
        ),
        ((2, 6, 1, 10), ("Mighty Blow", "Take Root"), (1, 6, 1, 9), ("Regeneration",), 130),
    ],
    ids=["case 27", "case 28"],
)
def test_the_graveyard_raises_a_zombie(stats, skills, risen, kept, worth):
    learned = tuple(Improvement(skill) for skill in skills)
    dead = (
        roster_of("human")
        .players[0]
        .but(
            improvements=learned, spp=40, **dict(zip(("ma", "st", "ag", "av"), stats, strict=True))
        )
    )
    zombie = graveyard.zombie_of(dead, id="z", number=12)
    assert [(value, drift) for _, value, drift in zombie.stats] == [(value, 0) for value in risen]
    assert (zombie.skills, zombie.value, zombie.spp) == (kept, worth * K, 0)


def test_who_may_be_raised():
    looney, goblin = roster_of("goblin", {"looney": 1, "goblin": 1}).players
    cases = [(goblin, False, 15), (looney, False, 15), (goblin, True, 15), (goblin, False, 16)]
    verdicts = [
        graveyard.may_be_raised(p, RULES, is_hired_for_the_day=h, squad_size=n) for p, h, n in cases
    ]
    assert verdicts == [True, False, False, False]


def test_case_29_away_from_home_only_the_necromancer_travels():
    away_day, home_day = (
        venue_of(Ground(), won("graveyard"), RULES),
        venue_of(won("graveyard"), Ground(), RULES),
    )
    assert (
        UPGRADES["graveyard"].raises_the_dead(away_day),
        UPGRADES["graveyard"].raises_the_dead(home_day),
    ) == (False, True)
    assert has_necromancer(roster_of("human").race, away_day.own("away"))


def test_case_30_snotlings_travel():
    bonuses = venue_of(Ground(), won("snotlings"), RULES).kick_off_bonuses
    d3, fame, cheerleaders = 2, 0, 1
    assert d3 + fame + cheerleaders + sum(bonuses("away", "Cheering Fans").values()) == 5
    assert bonuses("home", "Cheering Fans") == bonuses("away", "Blitz") == {}


def test_case_31_walls_come_before_the_crowd():
    assert venue_of(ground_with(*STADIUM), Ground(), RULES).pushed_off("away") == PushedOff(
        injury_bonus=1
    )
    walled = venue_of(ground_with(*STADIUM, "walled-sidelines"), Ground(), RULES)
    assert walled.pushed_off("away") == PushedOff(hits_the_wall=True)


def test_case_32_a_neutral_ground():
    ground = ground_with(*STADIUM, "icon-of-the-chaos-gods")
    final = venue_of(ground, Ground(), RULES, neutral=True)
    assert (final.seats, "awe" in first_rolls(ground, neutral=True), final.wears) == (
        None,
        False,
        False,
    )
    assert final.card_decks("home") == ["Random Events"]
    assert (
        venue_of(ground, Ground(), Rules(card_upgrades="home"), neutral=True).card_decks("home")
        == []
    )


def test_a_stand_acts_only_at_its_own_edge_and_once_however_many_there_are():
    here = venue_of(ground_with("terracing", "terracing", "grandstand"), Ground(), RULES)
    terracing, _, grandstand = here.ground.usable_stands
    assert [
        here.pushed_off("away", each).injury_bonus for each in (terracing, grandstand, None)
    ] == [1, 0, 0]
    assert [here.pushed_off("home", each).comes_back_on for each in (terracing, grandstand)] == [
        None,
        5,
    ]
    assert (
        here.argue_bonus("home"),
        here.argue_bonus("away"),
        grandstand.upgrade.gains_a_reroll_on,
    ) == (
        1,
        0,
        10,
    )


def test_a_stadium_does_not_awe_a_team_that_has_one():
    stadium = ground_with(*STADIUM)
    assert [
        UPGRADES["stadium"].awes_the_visitors(venue_of(stadium, away, RULES))
        for away in (Ground(), stadium)
    ] == [
        True,
        False,
    ]


def test_the_small_rolls():
    assert [player_searches.caught_on(key) for key in ("deathroller", "sinnedbad", "looney")] == [
        7,
        10,
        8,
    ]
    assert [result in stewarding.CROWD_VIOLENCE for result in ("Riot", "Blitz")] == [True, False]
    assert [UPGRADES[key].each_coach_places for key in ("trees", "stumps")] == [1, 2]
    assert [venue.argued(die, 1) for die in (1, 4, 5)] == ["banned", "sent_off", "reprieved"]
    assert [venue.cards_drawn(total) for total in (1, 2, 5, 6, 7)] == [1, 2, 2, 3, 3]
    assert [stream.flows_to(die) for die in (3, 4)] == ["home", "away"]
    squares = [
        (x, y)
        for x in range(1, 27)
        for y in range(1, 16)
        if obstacles.may_hold_an_obstacle(x, y, RULES)
    ]
    assert len(squares) == 20 * 7
    assert [
        str(pitch.groundskeeper_dice(track, at("sand-surface"))) for track in ("cut", "wet")
    ] == ["D6", "D3"]
