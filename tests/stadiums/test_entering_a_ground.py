"""The whole ground is entered while its coach goes on building."""

from functools import partial

import pytest

from pbbl.core.digests import digest
from stadiums.services.purchases import scrap_piece
from tests.support.cast import Cast, as_, client_for, ground
from tests.support.forms import OpenForm
from tests.support.racing import all_at_once


def opened(cast):
    form = OpenForm(client_for(cast.commissioner), cast.url("enter_ground", cast.orcs.pk))
    form.fields["reason"] = "A slip."
    return form


def pieces(cast):
    return sorted((piece.upgrade, piece.age) for piece in ground(cast.orcs).pieces)


def test_what_was_bought_or_scrapped_meanwhile_stays_so(cast):
    cast.set_ground(cast.orcs, "stream", "floodlights")
    form = opened(cast)
    scrap_piece(**as_(cast.orcs.coach), team=cast.orcs, number=1)
    cast.buy(cast.orcs, "terracing")
    form.send({"piece-1-age": 4, "piece-2-upgrade": "trees"})
    assert pieces(cast) == [("floodlights", 4), ("terracing", 0), ("trees", 0)]
    assert cast.findings() == []


def test_a_conflict_keeps_each_row_with_its_piece(cast):
    cast.set_ground(cast.orcs, "stream", "floodlights")
    first, second = opened(cast), opened(cast)
    first.send({"piece-0-upgrade": "", "piece-1-age": 2, "piece-2-upgrade": "trees"})
    again = second.shown_again({"piece-1-age": 3})
    assert again.says("this became “2”")
    again.send()
    assert pieces(cast) == [("floodlights", 3), ("trees", 0)]


def test_a_piece_that_two_people_enter_or_one_sends_twice_is_one_piece(cast):
    first, second = opened(cast), opened(cast)
    for form in (first, first, second):
        assert form.send({"piece-3-upgrade": "terracing"}).status_code == 302
    assert pieces(cast) == [("terracing", 0)]


@pytest.mark.parametrize(("is_stale", "status"), [(False, 302), (True, 422)])
def test_the_page_of_an_earlier_release_is_held_to_its_digest(cast, is_stale, status):
    sent = {"as_shown": digest(ground(cast.orcs)), "piece-0-upgrade": "trees", "reason": "A slip."}
    if is_stale:
        cast.buy(cast.orcs, "terracing")
    response = client_for(cast.commissioner).post(cast.url("enter_ground", cast.orcs.pk), sent)
    assert response.status_code == status


def test_a_purchase_at_the_same_instant_is_never_lost(transactional_db):
    cast = Cast()
    upgrades = ["terracing", "floodlights", "trees", "stream"]
    cast.set_treasury(cast.orcs, 1_000_000)
    for n, upgrade in enumerate(upgrades, start=1):
        buy = partial(client_for(cast.orcs.coach).post, cast.url("buy", cast.orcs.pk, upgrade))
        all_at_once([partial(opened(cast).send, wet=n), buy])
    assert pieces(cast) == [(upgrade, 0) for upgrade in sorted(upgrades)]
    assert ground(cast.orcs).pitch.wet == len(upgrades)
