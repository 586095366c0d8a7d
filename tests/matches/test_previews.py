"""A fixture's page before the match, and the plan for its inducements."""

import pytest

from matches.services.inducement_plans import plan_inducements
from pbbl.core.refusals import Forbidden, Refused
from pbbl.rules.match.inducements import Basket
from pbbl.rules.teams.effects import AssetChanged
from tests.support import events as e
from tests.support.cast import Game, as_, client_for, numbered

BRIBE = Basket({"bribes": 1})


def text_of(cast, fixture, reader=None):
    return " ".join(client_for(reader).get(cast.url("match", fixture.pk)).text.split())


def test_it_shows_both_teams_and_the_ground_as_it_will_be(cast):
    cast.set_ground(cast.orcs, "floodlights", "grandstand", tracks=(0, 8, 0, 0))
    game = cast.match(cast.humans, cast.orcs).kick_off().score("away", 7)
    game.hurt("home", 5, "miss_next_game").finish()
    page = text_of(cast, cast.fixture())
    for words in (
        "Meetings won",
        "<td>1st</td>",
        "Earlier meetings",
        f"{numbered(cast.humans, 5)} (Lineman)",
        "1 journeyman will make up",
        "Re-rolls from the home crowd",
        "Wet: −1 to pick up",
        "75,000 seats",
        "Expect about",
        "11.1%",
        "card.png",
    ):
        assert words in page
    assert "<b>Fog</b>" not in page
    assert str(numbered(cast.orcs, 7)) in page.split("Players to watch")[1].split("</ul>")[0]


def test_a_plain_league_has_the_core_weather_and_no_ground(cast):
    cast.set_rules(stadiums=False, kicking=False)
    page = text_of(cast, cast.fixture())
    assert "83.3%" in page and "seats" not in page


@pytest.fixture
def uneven(cast):
    """The Humans have 140k to spend."""
    cast.alter(cast.orcs, AssetChanged("rerolls", 2))
    return cast.fixture()


def plan(cast, fixture, basket=BRIBE, by=None):
    by = by or cast.humans.coach
    plan_inducements(**as_(by), fixture=fixture, team=cast.humans, basket=basket)


def at_the_shop(cast, fixture):
    game = Game(fixture).answer("weather", 7).log(e.Skipped(("petty_cash",)))
    prompt = next(each for each in game.state.prompts.open if each.shop)
    address = cast.url("hire_as_planned", fixture.pk, game.match.pk)
    return game, lambda by: client_for(by).post(address, {"prompt": prompt.key, "side": "away"})


def test_only_its_coach_ever_sees_a_plan(cast, uneven):
    plan(cast, uneven)
    with pytest.raises(Forbidden):
        plan(cast, uneven, by=cast.commissioner)
    for _ in ("before the start", "in the console"):
        assert "Bribes, for 100k" in text_of(cast, uneven, cast.humans.coach)
        for reader in (cast.orcs.coach, cast.commissioner, None):
            assert "for 100k" not in text_of(cast, uneven, reader)
        if not uneven.matches.exists():
            _, hire = at_the_shop(cast, uneven)
    assert hire(cast.orcs.coach).status_code == 403


def test_it_is_hired_in_one_tap_and_only_once(cast, uneven):
    plan(cast, uneven)
    game, hire = at_the_shop(cast, uneven)
    hire(cast.humans.coach)
    assert "answered already" in hire(cast.humans.coach).text
    assert game.state.away.supplies["bribes"] == 1
    with pytest.raises(Refused, match="has started"):
        plan(cast, uneven)


def test_it_is_checked_again_against_the_days_figures(cast, uneven):
    with pytest.raises(Refused, match="60k over the budget"):
        plan(cast, uneven, Basket({"bribes": 2}))
    plan(cast, uneven)
    cast.alter(cast.orcs, AssetChanged("rerolls", -1))
    assert "It no longer fits. That is 20k over" in text_of(cast, uneven, cast.humans.coach)
    game, hire = at_the_shop(cast, uneven)
    assert "Hire as planned" not in text_of(cast, uneven, cast.humans.coach)
    assert "20k over the budget" in hire(cast.humans.coach).text
    assert not game.state.away.hired


def test_a_plan_for_what_has_been_banned_since_still_opens(cast, uneven):
    plan(cast, uneven)
    cast.set_rules(banned=("inducement:bribes",))
    assert "not on offer" in text_of(cast, uneven, cast.humans.coach)
    address = cast.url("plan_inducements", uneven.pk, "away")
    assert client_for(cast.humans.coach).get(address).status_code == 200
