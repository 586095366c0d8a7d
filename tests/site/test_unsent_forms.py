"""Nothing that was typed is lost when the login has ended, or began again in another tab."""

from uuid import uuid4

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import caches
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from pbbl.leagues.models import League
from pbbl.site import unsent_forms
from tests.support.cast import client_for
from tests.support.permissions import PERMISSIONS
from tests.support.reposting import send_again
from tests.support.routes import BusyLeague

PASSWORD = "two-skulls-again"
STORY = 'We "won" it.\n\n<b>Just</b> & no more.'
OUR_PAGE = {"Origin": "http://testserver"}
LIVE_UPDATE = {"HX-Request": "true", "HX-Current-URL": "http://testserver/"}


@pytest.fixture(autouse=True)
def nothing_counted_yet():
    caches["this_process"].clear()


@pytest.fixture
def fixture(cast):
    return cast.match().finish().fixture


@pytest.fixture
def story_url(cast, fixture):
    return cast.url("tell_story", fixture.pk, "home")


def sign_in(client, member, url="/accounts/login/"):
    user = member.user
    user.set_password(PASSWORD)
    user.save()
    form = {"login": user.username, "password": PASSWORD}
    if client.handler.enforce_csrf_checks:
        form["csrfmiddlewaretoken"] = client.get(url).context["csrf_token"]
    return client.post(url, form, follow=True)


def checking_csrf(client):
    client.handler.enforce_csrf_checks = True
    return client


@pytest.mark.parametrize("has_cookies", [True, False])
def test_a_story_is_sent_after_signing_in(cast, fixture, story_url, has_cookies):
    client = Client(enforce_csrf_checks=not has_cookies)
    to_sign_in = client.post(story_url, {"text": STORY}, headers=OUR_PAGE).url
    assert "What you typed is kept" in client.get(to_sign_in).text
    offer = sign_in(client, cast.orcs.coach, to_sign_in)
    assert not fixture.stories.exists()
    assert "&lt;b&gt;Just" in offer.text and "<b>Just" not in offer.text
    send_again(client, offer)
    assert fixture.stories.get().text == STORY
    assert client.get("/arrive/").url == cast.url("league")


@pytest.mark.parametrize("is_public", [True, False])
def test_every_form_that_needs_an_account_is_kept(db, settings, is_public):
    settings.UNSENT_FORM_RATE = "1000/h"
    busy = BusyLeague()
    League.objects.update(is_public=is_public)
    for name, who in PERMISSIONS.items():
        if who["POST"] and "visitor" not in who["POST"]:
            client = Client()
            url = busy.address(name)
            client.post(url, {"items": ["one", "two"]})
            [kept] = client.session["unsent_forms"].values()
            assert (kept["action"], kept["fields"]) == (url, {"items": ["one", "two"]}), name


def test_forms_of_two_tabs_wait_for_any_sign_in_and_count_once(cast, fixture, story_url):
    client = Client()
    comment = {"text": "Good game.", "token": uuid4()}
    client.post(story_url, {"text": STORY})
    for _ in range(2):
        client.post(cast.url("add_comment", fixture.pk), comment)
    offer = sign_in(client, cast.orcs.coach)
    for _ in range(2):
        send_again(client, offer)
    send_again(client, client.get("/arrive/", follow=True))
    assert (fixture.comments.count(), fixture.stories.count()) == (1, 1)
    assert client.session["unsent_forms"] == {}


def test_a_form_that_is_refused_stays_until_it_is_thrown_away(cast, story_url):
    client = Client()
    offer = sign_in(client, cast.humans.coach, client.post(story_url, {"text": STORY}).url)
    assert send_again(client, offer).status_code == 403
    assert "no more." in client.get(offer.wsgi_request.path).text
    client.post(offer.wsgi_request.path)
    assert client.get(offer.wsgi_request.path).url == "/arrive/"


def test_a_kept_form_is_offered_in_no_other_browser(cast, story_url):
    to_sign_in = Client().post(story_url, {"text": STORY}).url
    assert "no more." not in sign_in(Client(), cast.orcs.coach, to_sign_in).text


def test_a_file_is_asked_for_again(cast):
    client = Client()
    form = {"story": STORY, "crest": SimpleUploadedFile("skull.png", b"x")}
    to_sign_in = client.post(cast.url("edit_team", cast.orcs.pk), form).url
    assert "choose skull.png again" in sign_in(client, cast.orcs.coach, to_sign_in).text


def test_a_password_is_neither_stored_nor_shown(cast):
    form = {"password": "my own secret"}
    Client().post("/accounts/delete/", form)
    assert not Session.objects.exists()
    stale = checking_csrf(Client()).post("/accounts/login/?next=/site/", form, headers=OUR_PAGE)
    assert "my own secret" not in stale.text
    assert 'href="/accounts/login/?next=/site/">Try again' in stale.text


def test_a_visitor_cannot_store_without_limit(cast, settings):
    settings.UNSENT_FORM_RATE = "7/h"
    client = Client()
    url = cast.url("new_team")
    huge = client.post(url, {"name": "x" * unsent_forms.MOST_CHARACTERS}, follow=True)
    assert "that was not saved" in huge.text
    for number in range(9):
        client.post(url, {"name": number})
    kept = [form["fields"]["name"][0] for form in client.session["unsent_forms"].values()]
    assert kept == ["2", "3", "4", "5", "6"]


def test_a_form_from_before_a_sign_in_in_another_tab_is_offered_again(cast, fixture, story_url):
    client = checking_csrf(client_for(cast.orcs.coach))
    offer = client.post(story_url, {"text": STORY, "csrfmiddlewaretoken": "old"}, headers=OUR_PAGE)
    assert (offer.status_code, fixture.stories.count()) == (403, 0)
    send_again(client, offer)
    assert fixture.stories.get().text == STORY


@pytest.mark.parametrize(
    "source",
    [{}, {"Origin": "null"}, {"Origin": "http://testserver:81"}, {"Referer": "http://x.example/"}],
)
def test_a_form_from_another_site_is_neither_offered_nor_kept(cast, story_url, source):
    for who in (cast.orcs.coach, None):
        client = checking_csrf(client_for(who))
        response = client.post(story_url, {"text": STORY}, headers=source)
        assert response.status_code == 403 and "no more." not in response.text
        assert "unsent_forms" not in client.session


def test_a_live_preview_never_leaves_the_page(cast, story_url):
    for client in (Client(), checking_csrf(client_for(cast.orcs.coach))):
        response = client.post(story_url, {"text": STORY, "preview": 1}, headers=LIVE_UPDATE)
        assert response["HX-Retarget"] == "#trouble"
        assert not {"HX-Redirect", "HX-Refresh", "Location"} & {*response.headers}


def test_the_outbox_is_sent_to_sign_in_and_keeps_its_own_tap(cast):
    game = cast.match().kick_off()
    client = Client()
    console = cast.url("match", game.fixture.pk)
    response = client.post(
        cast.url("log_play", game.fixture.pk, game.match.pk),
        {"kind": "touchdown"},
        headers={"HX-Request": "true", "Referer": console},
    )
    assert response["HX-Redirect"] == f"/accounts/login/?next={console}"
    assert "unsent_forms" not in client.session
    assert "do it again" not in client.get(response["HX-Redirect"]).text
