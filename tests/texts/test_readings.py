"""Where a league can read the stadium text another way, as each stored league does."""

import pytest

from pbbl.core.refusals import Refused
from pbbl.leagues.models import League
from pbbl.leagues.services.office import change_rules
from pbbl.rules.match.inducements import Basket
from pbbl.rules.presets import TO_THE_LETTER
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import Aged
from stadiums import grounds
from tests.support.cast import AnswerInput, as_, client_for, ground, roster
from tests.support.values import K
from tests.texts.steps import at, console, words

READINGS = {
    "invasion_bonus": "die",
    "expansions": "one_piece",
    "hurricane": "stands",
    "obstacles_in_end_zones": False,
    "wall_stops": "punts",
    "graveyard_raises": "regulars",
}


@pytest.fixture
def stored(cast):
    """A league that was stored before it had these settings."""
    rules = cast.league.stored_rules
    older = {name: rules[name] for name in rules.keys() - {*READINGS, "awe_roll"}}
    League.objects.update(stored_rules=older)
    return cast


def test_a_new_league_has_the_letter_of_each(cast):
    form = {"name": "New", "preset": "core-economy", "is_public": "True"}
    client_for(cast.commissioner).post("/leagues/new/", form)
    rules = League.objects.get(slug="new").rules
    assert rules == Rules().but(**TO_THE_LETTER)
    assert all(getattr(rules, name) != other for name, other in READINGS.items())


def test_a_stored_league_keeps_the_other_and_its_rule_book_says_so(stored, client):
    assert {name: getattr(stored.league.rules, name) for name in READINGS} == READINGS
    page = words(client.get(stored.url("rule_chapter", "construction")))
    assert "Ours The Not-so-Grandstand's +1 goes on: the invasion's D6. By the text's" in page
    assert "Loose planks add 1 to Pitch Invasion rolls" in page


def test_a_match_keeps_the_reading_that_it_began_with(stored):
    game = at(stored, "not-so-grandstand").answer("fans", 7, "home").answer("fans", 7, "away")
    change_rules(**as_(stored.commissioner), changes=TO_THE_LETTER)
    assert "is stunned on 5+ (+1 Not-so-Grandstand)" in console(
        game.kick_off().answer("kick_off", 12)
    )


def test_a_change_in_how_expansions_age_bears_only_on_later_purchases(stored):
    def buy_next_season():
        grounds.apply(stored.change(stored.orcs), [Aged()])
        stored.buy(stored.orcs, "capacity-expansion")
        return [(each.count, each.age) for each in ground(stored.orcs).pieces]

    buy_next_season()
    assert buy_next_season() == [(2, 1)]
    stored.set_rules(expansions="by_season")
    assert buy_next_season() == [(2, 2), (1, 0)]
    stored.set_rules(expansions="one_piece")
    assert buy_next_season() == [(3, 3), (1, 1)]


def test_a_stored_leagues_hurricane_rolls_once_and_only_for_stands(stored):
    game = at(stored, "capacity-expansion", "terracing").answer("weather", 4).answer("severity", 6)
    assert game.due.count("hurricane") == 1
    game.answer("hurricane", 12).kick_off().answer("kick_off", 7).answer("weather", 4)
    assert game.answer("severity", 6).due == []


def test_a_stored_league_has_no_trees_in_its_end_zones(stored):
    with pytest.raises(Refused, match="not one of the choices"):
        at(stored, "trees").answer("obstacle", "1,8")


def test_a_stored_leagues_wall_stops_only_punts(stored):
    game = at(stored, "walled-sidelines").kick_off()
    url = stored.url("match_kick_board", game.fixture.pk)
    kick = {"player": f"home:{game.player('home', 1)}", "x": 20, "y": 5, "tx": 26, "ty": 7}
    coach = client_for(game.coach)
    assert "It misses, and the crowd" in words(coach.get(url, kick | {"dice": "7-6-"}))
    assert "off the wall" in words(coach.get(url, kick | {"kind": "punt", "dice": "7-6-"}))


@pytest.mark.parametrize(("reading", "squad"), [("anyone", 12), ("regulars", 11)])
def test_whether_the_graveyard_raises_a_star(cast, reading, squad):
    cast.set_rules(graveyard_raises=reading)
    cast.set_treasury(cast.humans, 500 * K)
    game = at(cast, "graveyard").answer("petty_cash", AnswerInput(amount=500 * K), "away")
    game.answer("inducements", AnswerInput(basket=Basket(stars=("griff-oberwald",))), "away")
    star = next(each for each in game.state.away.players.values() if each.status == "star")
    game.kick_off().hurt("away", star.number, "dead").whistle().answer("necromancer", "no")
    game.finish()
    assert len(roster(cast.orcs).squad) == squad and cast.findings() == []


def test_the_awe_roll_can_be_switched_off(cast, client):
    cast.set_rules(awe_roll=False)
    assert "awe" not in console(at(cast, "stadium").kick_off())
    assert "lose a re-roll" not in words(client.get(cast.url("shop", cast.humans.pk)))
