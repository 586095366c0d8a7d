"""Twenty clicks at the same moment, through the pages, on whichever database this run has."""

from functools import partial
from uuid import uuid4

import pytest

from matches.models import Result
from pbbl.accounts.models import User
from pbbl.competition.services.draw import start_playoffs
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.teams.models import LedgerRow
from stadiums.models import Bill
from tests.support.cast import Cast, Game, as_, client_for, ground
from tests.support.racing import all_at_once
from tests.support.values import K


@pytest.fixture
def cast(transactional_db):
    return Cast()


def click_twenty_times(members, url, form, *, same_page=False):
    token = uuid4()
    clicks = [
        partial(
            client_for(members[n % len(members)]).post,
            url,
            form | {"token": token if same_page else uuid4()},
        )
        for n in range(20)
    ]
    assert {response.status_code for response in all_at_once(clicks)} == {302}


@pytest.mark.parametrize(("upgrade", "same_page"), [("terracing", True), ("sloping-field", False)])
def test_twenty_clicks_on_buy_have_one_effect(cast, upgrade, same_page):
    url = cast.url("buy", cast.orcs.pk, upgrade)
    click_twenty_times([cast.orcs.coach], url, {}, same_page=same_page)
    assert [piece.upgrade for piece in ground(cast.orcs).pieces] == [upgrade]
    assert cast.orcs.treasury == 330 * K - cast.league.rules.catalogue[upgrade].price
    assert cast.findings() == []


def test_twenty_different_purchases_never_overdraw_or_lose_one(cast):
    cast.set_treasury(cast.orcs, 155 * K)
    click_twenty_times([cast.orcs.coach], cast.url("buy", cast.orcs.pk, "capacity-expansion"), {})
    assert (ground(cast.orcs).pieces[0].count, cast.orcs.treasury, cast.findings()) == (
        15,
        5 * K,
        [],
    )


@pytest.mark.parametrize("same_page", [True, False])
def test_twenty_clicks_on_confirm_have_one_effect(cast, same_page):
    game = cast.match().kick_off()
    game.score("home")
    game.whistle()
    game.answer_the_rest()
    url = cast.url("confirm_match", game.fixture.pk, game.match.pk)
    coaches = [cast.orcs.coach, cast.humans.coach]
    click_twenty_times(coaches, url, {"sequence": game.sequence}, same_page=same_page)
    assert Result.objects.count() == 1
    assert LedgerRow.objects.filter(label__startswith="Winnings").count() == 2
    assert sum(cast.orcs.players.values_list("spp", flat=True)) == 3 + 5
    assert cast.findings() == []


def test_twenty_different_plays_are_all_logged_in_one_order(cast):
    game = cast.match().kick_off()
    url = cast.url("log_play", game.fixture.pk, game.match.pk)
    form = {"kind": "touchdown", "player": f"home:{game.player('home', 1)}"}
    click_twenty_times([cast.orcs.coach, cast.humans.coach], url, form)
    assert (game.state.home.score, cast.findings()) == (20, [])


def test_twenty_clicks_on_close_and_four_workers_raise_each_bill_once(cast):
    cast.buy(cast.orcs, "trees", "stumps")
    cast.start_season()
    click_twenty_times([cast.commissioner], cast.url("close_season", 1), {"unplayed": "cancel"})
    all_at_once([run_ready_jobs] * 4)
    assert (Bill.objects.count(), cast.season.status, cast.findings()) == (2, "closed", [])


def test_a_double_tap_on_sign_up_makes_one_account(transactional_db):
    form = {"username": "gorbag", "password1": "two-skulls-again"}
    clicks = [partial(client_for(None).post, "/accounts/signup/", form) for _ in range(6)]
    assert {response.status_code for response in all_at_once(clicks)} <= {200, 302}
    assert User.objects.count() == 1


def test_twenty_clicks_on_undo_undo_one_thing(cast):
    cast.buy(cast.orcs, "trees", "stumps")
    url = cast.url("undo_change", cast.orcs.pk, cast.orcs.changes.last().pk)
    click_twenty_times([cast.orcs.coach], url, {})
    assert (cast.orcs.treasury, cast.findings()) == (250 * K, [])


def test_two_semi_finals_confirmed_together_make_one_final(cast):
    cast.add_team("Elves", "elf")
    cast.add_team("Dwarfs", "dwarf")
    cast.start_season()
    start_playoffs(
        **as_(cast.commissioner),
        competition=cast.competition,
        size=4,
        neutral_final=False,
        cancel_unplayed=True,
    )
    games = [
        Game(fixture).kick_off() for fixture in cast.season.fixtures.filter(stage__kind="knock_out")
    ]
    for game in games:
        game.whistle()
        game.answer_the_rest()
    all_at_once([partial(game.confirm, cast.commissioner) for game in games])
    assert cast.season.fixtures.filter(title="Final").count() == 1
