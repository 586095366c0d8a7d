"""A write that cannot be made says why, and keeps what was typed."""

import errno
from contextlib import contextmanager
from io import BytesIO

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from PIL import Image

from pbbl.leagues.locks import league_lock
from pbbl.press.models import Post
from pbbl.press.services import news
from tests.support.cast import Cast
from tests.support.forms import OpenForm
from tests.support.locks import held_elsewhere, short_wait
from tests.support.reposting import send_again

STORY = "A long story. " * 700


@pytest.fixture
def cast(transactional_db):
    return Cast()


@pytest.fixture
def boss(cast):
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)
    client.force_login(cast.commissioner.user)
    return client


@contextmanager
def busy(cast):
    with held_elsewhere(league_lock(cast.pk)), short_wait():
        yield


@contextmanager
def read_only(cast):
    statements = {
        "sqlite": "PRAGMA query_only = 1",
        "postgresql": "SET default_transaction_read_only = 1",
    }
    with connection.cursor() as cursor:
        cursor.execute(statements[connection.vendor])
    yield
    connection.close()


@contextmanager
def full(cast):
    """PostgreSQL has no quota to set, so a trigger that waits for the commit gives its error."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA max_page_count = 1")
        else:
            cursor.execute(
                "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
                " AS 'BEGIN RAISE disk_full; END';"
                "CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON press_post"
                " INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION no_room()"
            )
    yield
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("DROP FUNCTION no_room CASCADE")
    connection.close()


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (busy, "The league was busy"),
        (read_only, "cannot write to its disk"),
        (full, "disk is full"),
    ],
)
def test_he_is_told_why_and_can_send_it_again(cast, boss, trouble, cause):
    form = OpenForm(boss, cast.url("write_news"))
    with trouble(cast):
        page = form.send(title="Extra", text=STORY)
    assert (page.status_code, Post.objects.count()) == (503, 0)
    assert "Nothing was saved" in page.text and cause in page.text
    assert cause in page.headers["Not-Saved"]
    assert "It is posted" not in boss.get(cast.url("news")).text
    send_again(boss, page)
    assert Post.objects.get().text == STORY.strip()


def test_a_crest_with_no_room_saves_nothing(cast, boss, monkeypatch):
    def no_room(*args):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(default_storage, "save", no_room)
    picture = BytesIO()
    Image.new("RGB", (9, 9)).save(picture, "PNG")
    crest = SimpleUploadedFile("skull.png", picture.getvalue())
    page = OpenForm(boss, cast.url("edit_team", cast.orcs.pk)).send(name="Biters", crest=crest)
    assert "disk is full" in page.text and "choose skull.png again" in page.text
    assert cast.orcs.name == "Orcs"


def test_any_other_fault_is_still_a_500(cast, boss, monkeypatch):
    monkeypatch.setattr(news.posts, "publish", None)
    page = OpenForm(boss, cast.url("write_news")).send(title="Extra", text="Text.")
    assert (page.status_code, "Fumbled" in page.text) == (500, True)
