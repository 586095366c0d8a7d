"""Every form on every page, sent as it is drawn but with one field spoiled."""

from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.urls import resolve

from matches.services.starting import call_off_match
from pbbl.api.kicks import KickRequest
from pbbl.core.refusals import Refused
from tests.kicking.test_cases import A_PUNT
from tests.support.cast import as_, client_for
from tests.support.permissions import PERMISSIONS
from tests.support.routes import TEXT_ROUTES, BusyLeague
from tests.test_access import A_VALID_FORM

JUNK = ["", "-1", "9" * 30, "x\x00y", "<script>é" * 2_000]
SITE_FORMS = "account_login", "account_signup", "site_settings", "found_league", "join"
MOST_FIELDS_A_FORM = 6


class Forms(HTMLParser):
    """Each form's action, with a plausible value for each of its fields."""

    def __init__(self, page):
        super().__init__()
        self.found, self._select = [], None
        self._by_id = {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if tag == "form":
            self.found.append((attributes.get("action", ""), {}))
            self._by_id[attributes.get("id", "")] = self.found[-1]
        if not self.found:
            return
        _, fields = self._by_id.get(attributes.get("form"), self.found[-1])
        name, value = attributes.get("name"), attributes.get("value")
        if tag == "select":
            self._select = name
        elif tag == "option" and value:
            fields[self._select] = value
        elif name and name not in ("csrfmiddlewaretoken", "token") and tag != "meta":
            fields.setdefault(
                name, value or ("2027-01-01" if attributes.get("type") == "date" else "1")
            )


@pytest.mark.parametrize("in_match", [True, False])
def test_one_spoiled_field_is_never_a_500(db, seeded_dice, in_match):
    busy = BusyLeague()
    if not in_match:
        call_off_match(**as_(busy.commissioner), match=busy.game.match)
    boss, tried = client_for(busy.commissioner), set()
    pages = [busy.address(name) for name in TEXT_ROUTES]
    pages.append(busy.address("match", **busy.of_the_played_match))
    if in_match:
        pages = [busy.address(name) for name in ("match", "inducements")]
    for page in pages:
        for action, fields in Forms(boss.get(page).text).found:
            url = action if action.startswith("/") else page
            route = resolve(url.partition("#")[0]).url_name, *sorted(fields)
            for name in seeded_dice.sample(sorted(fields), min(len(fields), MOST_FIELDS_A_FORM)):
                for junk in JUNK if (route, name) not in tried else ():
                    with transaction.atomic():
                        response = boss.post(url, fields | {name: junk})
                        assert response.status_code < 500, (url, name)
                        assert "<script>é" not in response.text, (url, name)
                        transaction.set_rollback(True)
                tried.add((route, name))
    assert len(tried) > (2 if in_match else 50)


def test_every_route_takes_junk_in_all_of_its_fields_at_once(db, seeded_dice):
    """Those with no form on a page too, with a file or a list where one text is expected."""
    busy = BusyLeague()
    pages = [
        client_for(who).get(busy.address(name)).text
        for name in SITE_FORMS
        for who in (None, busy.commissioner)
    ]
    names = {
        *A_VALID_FORM,
        "total",
        "password",
        "came_from",
        "unsent_form",
        "account",
        "address",
        *(n for page in pages for _, f in Forms(page).found for n in f),
    }
    assert {"login", "heir", "password1"} <= names
    boss = client_for(busy.commissioner)
    for route in (
        name for name, who in PERMISSIONS.items() if who["POST"] and name != "account_logout"
    ):
        url = busy.address(route)
        for spoil in (
            lambda: seeded_dice.choice(JUNK),
            lambda: seeded_dice.sample(JUNK, 2),
            lambda: SimpleUploadedFile("a.png", b"\0"),
        ):
            for client in (boss, client_for(None))[: 1 + (route in (*SITE_FORMS, "new_password"))]:
                with transaction.atomic():
                    assert (
                        client.post(url, {n: spoil() for n in sorted(names)}).status_code < 500
                    ), url
                    transaction.set_rollback(True)


def test_junk_in_the_api_gets_a_reason(client):
    for field in KickRequest.model_fields:
        for junk in (*JUNK, None, -1, 10**40, 1.5, [], [None], [[1]], {"a": {}}, True):
            response = client.post("/api/v1/kicks", A_PUNT | {field: junk}, "application/json")
            assert response.status_code == 200 or response.json()["detail"], (field, junk)
            assert response.status_code in (200, 422)
    for body in (b"", b"\xff", b"[]", b"null", b"[" * 100_000):
        assert client.post("/api/v1/kicks", body, "application/json").status_code in (400, 422)


@pytest.mark.parametrize("junk", JUNK)
def test_junk_in_a_query_or_referer_is_never_a_500(cast, junk):
    game, boss = cast.match().kick_off(), client_for(cast.commissioner)
    query = dict.fromkeys(
        ["before", "replaces", "player", "page", "race", "coach", "seen", "only"], junk
    )
    query |= dict.fromkeys(["season", "sort", "order", "team", "against", "show", "code"], junk)
    pages = ["log", "new_team", "news", "statistics", "ratings", "head_to_head", "notifications"]
    for url in (cast.url("match", game.fixture.pk), *map(cast.url, pages)):
        assert boss.get(url, query).status_code == 200
    assert boss.post(cast.url("open_next_season"), headers={"Referer": "abc"}).status_code == 302


def test_a_huge_request_is_refused_before_it_is_read(cast):
    response = client_for(cast.orcs.coach).post(
        cast.url("edit_team", cast.orcs.pk), CONTENT_LENGTH=str(10**9)
    )
    assert response.status_code == 413


def test_past_the_limits_on_teams_and_events_there_is_a_refusal(cast, monkeypatch):
    game = cast.match().kick_off()
    monkeypatch.setattr("pbbl.teams.services.creation.MOST_TEAMS", 2)
    monkeypatch.setattr("matches.console.event_writer.MOST_EVENTS", game.sequence + 1)
    game.score("home")
    with pytest.raises(Refused, match="events at most"):
        game.score("home")
    with pytest.raises(Refused, match="holds 2 teams at most"):
        cast.add_team("Elves")
