"""The shop's filters, the planner, and a ground's record."""

from xml.etree import ElementTree

import pytest

from matches.ground_records import count_older_matches, record_of_the_ground
from matches.models import Revision
from pbbl.core.refusals import Refused
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.site.undo import undo_change
from pbbl.teams import journal
from stadiums.plans import plan_of
from stadiums.services.planning import move_in_plan, plan_upgrade
from stadiums.services.purchases import pay_debt, scrap_piece
from tests.support import events as e
from tests.support.cast import as_, client_for, ground
from tests.support.values import K


def plan(cast, **wanted):
    for key, count in wanted.items():
        key = key.replace("_", "-")
        plan_upgrade(**as_(cast.orcs.coach), team=cast.orcs, upgrade=key, wanted=count)


def steps(cast):
    return [step.label for step in plan_of(cast.orcs, cast.league.rules).steps]


def page(cast, name, *args, query=""):
    return client_for(cast.orcs.coach).get(cast.url(name, *args) + query).text


def test_a_plan_is_bought_in_an_order_that_works(cast):
    plan(cast, stadium=1, glass_roof=1, terracing=2, capacity_expansion=5)
    assert steps(cast) == [
        *("High Walls", "Glass Roof", "Terracing", "Terracing"),
        *("Capacity Expansion × 5", "Stadium"),
    ]
    shown = page(cast, "building_plan", cast.orcs.pk)
    assert "850k" in shown and "520k more" in shown and "130,000 seats" in shown


def test_what_cannot_be_built_stays_with_its_reason(cast):
    plan(cast, stadium=1)
    assert steps(cast) == []
    assert "Needs 250k more of construction" in page(cast, "building_plan", cast.orcs.pk)


def test_a_step_moves_up_and_one_roof_replaces_another(cast):
    plan(cast, glass_roof=1, opaque_roof=1, trees=1)
    move_in_plan(**as_(cast.orcs.coach), team=cast.orcs, upgrade="trees", ahead_of="high-walls")
    assert steps(cast) == ["Trees", "High Walls", "Opaque Roof"]


def test_adding_from_two_copies_of_a_page_adds_one(cast):
    for _ in range(2):
        client_for(cast.orcs.coach).post(
            cast.url("plan_upgrade", cast.orcs.pk),
            {"upgrade": "terracing", "so_far": 0, "more": 1},
        )
    assert steps(cast) == ["Terracing"]


@pytest.mark.parametrize(
    ("wanted", "cause"), [({"graveyard": 1}, "Never sold"), ({"terracing": 5}, "4 at most")]
)
def test_it_refuses_what_could_never_be_bought(cast, wanted, cause):
    with pytest.raises(Refused, match=cause):
        plan(cast, **wanted)


def test_buying_ticks_a_step_off_undoing_brings_it_back_and_scrapping_does_not(cast):
    plan(cast, floodlights=1, trees=1)
    cast.buy(cast.orcs, "floodlights")
    assert steps(cast) == ["Trees"]
    undo_change(**as_(cast.orcs.coach), change=journal.next_to_undo(cast.orcs))
    assert steps(cast) == ["Floodlights", "Trees"]
    cast.buy(cast.orcs, "floodlights")
    scrap_piece(**as_(cast.orcs.coach), team=cast.orcs, number=ground(cast.orcs).pieces[0].number)
    assert steps(cast) == ["Trees"]


def test_it_points_out_a_step_that_the_rest_make_idle_and_a_roof_that_is_replaced(cast):
    plan(cast, glass_roof=1, floodlights=1)
    sent = {"upgrade": "opaque-roof", "more": 1}
    client = client_for(cast.orcs.coach)
    shown = client.post(cast.url("plan_upgrade", cast.orcs.pk), sent, follow=True).text
    assert "Opaque Roof takes the place of Glass Roof" in shown
    assert shown.count("With the rest of the plan, it would gain you nothing") == 1


def test_buying_another_roof_ends_the_wish_for_the_planned_one(cast):
    plan(cast, glass_roof=1)
    cast.set_treasury(cast.orcs, 400 * K)
    cast.buy(cast.orcs, "high-walls", "opaque-roof")
    assert steps(cast) == []


def test_the_to_do_list_says_when_the_next_step_can_be_afforded(cast):
    plan(cast, stewarding=1)
    cast.set_treasury(cast.orcs, 109 * K)
    assert "next step" not in page(cast, "league")
    cast.set_treasury(cast.orcs, 110 * K)
    assert "Stewarding, for 110k" in page(cast, "league")
    assert "Stewarding" not in page(cast, "log")


def test_the_shops_filters(cast):
    cast.set_treasury(cast.orcs, 60 * K)

    def shown(query):
        text = page(cast, "shop", cast.orcs.pk, query=query)
        return {key for key in built_in_upgrades() if f"/{key}/picture.svg" in text}

    assert shown("?kind=construction&show=affordable") == {
        "capacity-expansion",
        "not-so-grandstand",
    }
    assert shown("?kind=construction&show=useful") == {"terracing", "grandstand", "stadium"}
    assert shown("?show=earning") == set()
    assert shown("?kind=nonsense&show=nonsense") == set(built_in_upgrades())


def test_each_upgrade_has_a_picture_of_its_own(cast):
    client = client_for(None)
    pictures = [
        client.get(cast.url("upgrade_picture", cast.orcs.pk, key)).content
        for key in built_in_upgrades()
    ]
    assert len(set(pictures)) == len(pictures)
    assert {ElementTree.fromstring(each).tag for each in pictures} == {
        "{http://www.w3.org/2000/svg}svg"
    }


def records(cast):
    return {each.name: each for each in record_of_the_ground(cast.orcs, cast.league.rules)}


@pytest.fixture
def played(cast):
    cast.set_rules(seat_income=10 * K, fans="classic")
    cast.set_treasury(cast.orcs, 1_000 * K)
    cast.buy(cast.orcs, "grandstand", "not-so-grandstand", "dugout-facilities", "floodlights")
    game = cast.match()
    game.answer("weather", 5).answer("severity", 6)
    game.answer("nomination", "home_end").answer("nomination", "away_end").kick_off()
    game.answer("roar", 10)
    game.log(e.Pushed("home", game.player("home", 2), "home_end")).answer("comes_back", 5)
    for number in (3, 4):
        game.log(e.KnockedOut("home", game.player("home", number)))
    game.score("home").answer("stand", 2).answer("fallen", 3)
    game.answer("wake_up", 3).answer("wake_up", 4)
    return game.finish()


def test_a_ground_has_a_record_of_what_each_piece_did_and_cost(cast, played):
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    found = records(cast)
    assert found["Grandstand"].deeds == ["1 home match", "1 re-roll gained", "1 player saved"]
    assert found["Dugout Facilities"].deeds == ["1 home match", "1 player saved"]  # Not the 4.
    assert found["Floodlights"].deeds == ["1 home match", "1 change to the weather"]
    assert found["Not-so-Grandstand"].deeds == ["1 home match", "1 collapse"]
    assert found["Not-so-Grandstand"].payments == ["60k to build", "20k in repairs"]
    assert "counts only what was logged" in page(cast, "ground", cast.orcs.pk)


def test_a_correction_and_a_voiding_change_the_record(cast, played):
    played.open_draft(cast.commissioner).change_answer("roar", 9).correct()
    assert records(cast)["Grandstand"].deeds == ["1 home match", "1 player saved"]
    played.void(cast.commissioner)
    assert records(cast)["Grandstand"].deeds == ["0 home matches"]


def test_matches_from_before_the_record_are_counted_in_the_background(cast, played):
    before = records(cast)
    Revision.objects.update(credits=None)
    assert records(cast) != before
    count_older_matches()
    assert records(cast) == before
