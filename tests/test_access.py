"""Who may do what, over every route that the site has."""

import re
from contextlib import contextmanager
from copy import deepcopy
from urllib.parse import urlencode

import pytest
from django.db import connection, transaction

from pbbl.leagues.models import Act, League
from tests.support.cast import Cast, client_for
from tests.support.permissions import PERMISSIONS, ROLES
from tests.support.routes import (
    EVERY_ROUTE,
    LEAGUE_ROUTES,
    OF_A_REPORT,
    ROUTES,
    TEXT_ROUTES,
    BusyLeague,
)

# Enough for any form that acts on a team or a match to reach its service.
A_VALID_FORM = {
    "reason": "Because.",
    "refuse": "",
    "price": "10k",
    "sequence": 1,
    "prompt": "x",
    "roll": "",
    "legs": 1,
    "name": "Name",
    "pick": "lineman",
    "confirmed": "yes",
}
FORM_BODY, FORM_TYPE = urlencode(A_VALID_FORM), "application/x-www-form-urlencoded"
INLINE_SCRIPT = re.compile(r"<script(?![^>]*\bsrc=)|<[^>]* (hx-)?on[a-z:-]+=|javascript:")


@pytest.fixture
def busy(db):
    return BusyLeague()


def routes(*, naming):
    return [name for name, parameters in LEAGUE_ROUTES.items() if naming & {*parameters}]


def test_from_outside_a_members_only_league_looks_like_no_league(busy):
    League.objects.update(is_public=False)
    for client in (client_for(None), client_for(busy.stranger)):
        for name in LEAGUE_ROUTES:
            for send in (client.get, client.post):
                real, missing = (send(busy.address(name, slug=slug)) for slug in ("test", "none"))
                assert real.status_code == missing.status_code, name
                assert real.status_code == 404 or real.url.startswith("/accounts/login/"), name
                assert "The test league" not in real.text and "Orcs" not in real.text


@contextmanager
def writes_then_undone():
    """Rate limits count in the cache's table, and are no write of the caller's."""
    written = []

    def watch(execute, sql, *rest):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and '"cache"' not in sql:
            written.append(sql)
        return execute(sql, *rest)

    with transaction.atomic():
        with connection.execute_wrapper(watch):
            yield written
        transaction.set_rollback(True)


def is_turned_away(response):
    to_sign_in = response.get("Location", "").startswith("/accounts/login/?next=")
    return to_sign_in or response.status_code in (403, 404, 405)


def test_every_route_has_one_declared_rule():
    assert sorted(name for name, *_ in EVERY_ROUTE) == sorted(PERMISSIONS)


@pytest.mark.parametrize("role", ROLES)
def test_every_route_and_method(busy, role):
    outsider = Cast("other").commissioner
    people = None, busy.stranger, outsider, busy.bystander, busy.humans.coach, busy.orcs.coach
    client = client_for(dict(zip(ROLES, (*people, busy.commissioner), strict=True))[role])
    signed_in, acts = deepcopy(client.cookies), Act.objects.count
    wrong = []
    for name, rule in PERMISSIONS.items():
        url = busy.address(name)
        for method in ("GET", "POST", "DELETE"):
            client.cookies = deepcopy(signed_in)
            before = acts()
            with writes_then_undone() as written:
                response = client.generic(method, url, FORM_BODY * (method == "POST"), FORM_TYPE)
                has_acted = acts() != before
            case, may = (name, method, response.status_code), role in rule.get(method, ())
            assert response.status_code < 500, case
            assert not (written and method != "POST"), case
            if method == "DELETE" and "account_" in name:  # allauth redirects before it looks.
                continue
            if is_turned_away(response) == may:
                wrong.append(case)
            assert may or not has_acted, case
            if method == "GET" and response.get("Content-Type", "").startswith("text/html"):
                assert "default-src 'self'" in response["Content-Security-Policy"], case
                assert "script-src" not in response["Content-Security-Policy"], case
                assert not INLINE_SCRIPT.search(response.text), case
    assert not wrong


def test_an_id_from_another_league_is_not_found_in_any_place_of_an_address(busy):
    other = BusyLeague("other")
    boss = client_for(busy.commissioner)
    for name, (parameters, _) in ROUTES.items():
        ids = [each for each in parameters if each.endswith("_id")]
        theirs = other.arguments | (other.of_the_played_match if name in OF_A_REPORT else {})
        for swapped in {*((each,) for each in ids), tuple(ids)} - {(), ("debt_id",)}:
            url = busy.address(name, **{each: theirs[each] for each in swapped})
            with writes_then_undone() as written:
                statuses = {boss.get(url).status_code, boss.post(url, A_VALID_FORM).status_code}
            assert (statuses - {405}, written) == ({404}, []), (name, swapped)


def test_every_write_needs_its_csrf_token(busy):
    boss = client_for(busy.commissioner)
    boss.handler.enforce_csrf_checks = True
    # Working out a kick is a POST, but stores nothing and knows nobody.
    for name in (n for n, rule in PERMISSIONS.items() if rule["POST"] and n != "work_out"):
        response = boss.post(busy.address(name), A_VALID_FORM)
        assert response.status_code == 403 and "went stale" in response.text, name


def test_names_stay_text_on_every_page(db):
    busy = BusyLeague()
    for rows in (League.objects, busy.league.members, busy.orcs.players):
        rows.exclude(name="test-boss").update(name="<script>&")
    busy.league.teams.filter(name="Orcs").update(name="<script>&")
    boss = client_for(busy.commissioner)
    pages = [boss.get(busy.address(name)).text for name in TEXT_ROUTES]
    pages.append(boss.get(busy.address("match", fixture_id=busy.played.fixture.pk)).text)
    assert not any("<script>&" in page for page in pages)
    assert "&lt;script&gt;&amp;" in pages[-1]


@pytest.mark.parametrize("name", ["team_id", "fixture_id", "match_id", "number"])
def test_a_huge_id_is_not_found(busy, name):
    boss, huge = client_for(busy.commissioner), "9" * 30
    for route in routes(naming={name}):
        url = busy.address(route, **{name: 123456789}).replace("123456789", huge)
        assert boss.post(url).status_code == 404, route
