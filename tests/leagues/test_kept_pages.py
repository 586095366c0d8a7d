"""Kept pages, as production serves them. Every other test compares each with a fresh one."""

import re

import pytest
from django.core.cache import caches
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from pbbl.core.cache_backends import SizeLimitedCache
from pbbl.core.refusals import Refused
from pbbl.leagues.models import League
from pbbl.press.services.news import write_news
from pbbl.rules.match.plays.note import Note
from pbbl.site.leaving import delete_account
from tests.support.cast import Cast, as_, client_for

pytestmark = pytest.mark.plain_cache


def read(cast, name, *arguments, by=None):
    return client_for(by).get(cast.url(name, *arguments)).text


def is_kept(cast, name, *arguments):
    address = cast.url(name, *arguments)
    with CaptureQueriesContext(connection) as queries:
        assert client_for(None).get(address).status_code == 200
    return len(queries) == 1


def test_a_second_reader_costs_one_query_until_something_happens(cast):
    assert [is_kept(cast, "league") for _ in range(2)] == [False, True]
    write_news(**as_(cast.commissioner), title="Pies are up", text="By a penny.")
    assert "Pies are up" in read(cast, "league")


def test_no_kept_page_uses_its_lazy_context_outside_the_cache(cast):
    cast.match().kick_off().score("home").finish()
    cast.close_season()
    names = "league table fixtures teams grounds news rule_book kicking_records"
    statistics = "statistics ratings records honours graveyard"
    pages = [(name,) for name in f"{names} {statistics}".split()]
    pages += [("team", cast.orcs.pk), ("season", 1), ("season_review", 1)]
    for name, *arguments in pages:
        read(cast, name, *arguments)
        assert is_kept(cast, name, *arguments), name


def test_a_refused_act_or_one_in_another_league_keeps_the_page(cast):
    read(cast, "teams")
    with pytest.raises(Refused), transaction.atomic():
        cast.buy(cast.orcs, "glass-roof")
    assert "The other league" in read(Cast("other"), "teams")
    assert is_kept(cast, "teams")


def test_only_a_tap_that_changes_the_score_draws_the_front_page_again(cast):
    game = cast.match().kick_off()
    read(cast, "league")
    game.score("home", kind="completion")
    assert is_kept(cast, "league")
    game.score("home")
    assert "1–0" in read(cast, "league")


def test_a_coachs_list_is_kept_for_him_alone(cast):
    cast.match().kick_off().whistle().answer_the_rest().confirm(cast.orcs.coach)
    assert "waits for your opponent" in read(cast, "league", by=cast.orcs.coach)
    assert "waits for your confirmation" in read(cast, "league", by=cast.humans.coach)
    coach = client_for(cast.orcs.coach)
    address = cast.url("league")
    with CaptureQueriesContext(connection) as queries:
        assert "waits for your opponent" in coach.get(address).text
    assert len(queries) == 3


def test_a_tap_that_lapses_a_signature_shows_on_the_kept_list(cast):
    game = cast.match().kick_off().whistle().answer_the_rest()
    game.confirm(cast.orcs.coach)
    assert "waits for your confirmation" in read(cast, "league", by=cast.humans.coach)
    game.log(Note("It rained."))
    assert "is under way" in read(cast, "league", by=cast.humans.coach)


@pytest.mark.parametrize("name", ["league", "table", "team", "news", "statistics"])
def test_nobody_is_shown_what_was_drawn_for_another(cast, name):
    cast.match().kick_off().score("home").finish()
    address = cast.url(name, cast.orcs.pk) if name == "team" else cast.url(name)
    people = cast.commissioner, cast.orcs.coach, cast.humans.coach, None
    for who in (*people, *reversed(people)):
        client = client_for(who)
        response = client.get(address)
        assert "private" in response["Cache-Control"]
        signed_in_as = [each for each in people if each and f"Account: {each}" in response.text]
        assert signed_in_as == ([who] if who else [])
        assert (cast.url("inbox") in response.text) == (who == cast.commissioner)
        assert ("csrfmiddlewaretoken" in response.text) == bool(who)
        if name == "team":
            assert (cast.url("hire", cast.orcs.pk) in response.text) == (who in people[:2])


def test_the_forms_of_a_kept_page_are_made_for_each_request(cast):
    cast.buy(cast.orcs, "floodlights")
    pages = [read(cast, "team", cast.orcs.pk, by=cast.orcs.coach) for _ in range(2)]
    first, second = (set(re.findall(r'token" value="([^"]+)"', page)) for page in pages)
    assert all("Last change" in page for page in pages)
    assert first
    assert first.isdisjoint(second)


def test_each_coach_sees_his_own_row_marked(cast):
    cast.start_season()
    for team in (cast.orcs, cast.humans):
        [_, own] = read(cast, "table", by=team.coach).split(" data-own")
        assert team.name in own.split("</tr>")[0]
    assert " data-own" not in read(cast, "table")


def test_a_message_is_shown_once_and_to_its_reader_alone(cast):
    coach = client_for(cast.orcs.coach)
    team = cast.url("team", cast.orcs.pk)
    before = read(cast, "team", cast.orcs.pk)
    coach.post(cast.url("buy", cast.orcs.pk, "glass-roof"), {"price": 1})
    assert read(cast, "team", cast.orcs.pk) == before
    first, second = (coach.get(team).text.count("notice error") for _ in range(2))
    assert first == second + 1


def test_a_kept_page_is_closed_with_its_league(cast):
    read(cast, "table")
    League.objects.update(is_public=False)
    assert client_for(None).get(cast.url("table")).status_code == 404


def test_a_deleted_account_leaves_the_kept_pages(cast):
    coach = cast.orcs.coach
    assert coach.name in read(cast, "teams")
    delete_account(user=coach.user, with_writing=True)
    assert coach.name not in read(cast, "teams")


def test_the_page_cache_drops_its_oldest_values_to_stay_within_its_bytes():
    cache = SizeLimitedCache("bytes", {"OPTIONS": {"MAX_BYTES": 20_000}})
    for number in range(100):
        cache.set(f"page-{number}", "x" * 1_000)
    assert len(cache.get_many(f"page-{number}" for number in range(100))) < 20
    assert cache.get("page-99")
    cache.set("page-99", "x" * 2_001)
    assert cache.get("page-99") is None


@pytest.mark.parametrize("alias", ["template_fragments", "kept_files"])
def test_a_full_cache_evicts_no_throttles_counter(alias):
    caches["this_process"].set("counter", 3)
    for number in range(4_000):
        caches[alias].set(f"filler-{number}", "")
    caches[alias].clear()
    assert caches["this_process"].get("counter") == 3
