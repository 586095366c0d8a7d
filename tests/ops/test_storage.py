"""What /healthz and Site status say when the database or the disk really refuses to write."""

import resource
from contextlib import closing, contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from pbbl.ops import storage
from tests.support.cast import client_for

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture(autouse=True)
def nothing_is_remembered(monkeypatch):
    monkeypatch.setattr(storage, "recent", storage.RecentProbe())
    monkeypatch.setattr(storage, "PROBE_SECONDS", 0)


@contextmanager
def on_this_connection(*statements):
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
    try:
        yield
    finally:
        connection.close()


def a_read_only_database():
    if connection.vendor == "sqlite":
        return on_this_connection("PRAGMA query_only = ON")
    return on_this_connection("SET default_transaction_read_only = on")


@contextmanager
def a_full_database():
    if connection.vendor == "sqlite":
        with on_this_connection("VACUUM", "PRAGMA max_page_count = 1"):
            yield
        return
    # PostgreSQL has no quota, so a trigger raises the error that a full disk does.
    with on_this_connection(
        "CREATE FUNCTION pg_temp.fill() RETURNS trigger LANGUAGE plpgsql"
        " AS 'BEGIN RAISE disk_full; END'",
        "CREATE TRIGGER fill BEFORE INSERT ON cache EXECUTE FUNCTION pg_temp.fill()",
    ):
        yield
        connection.cursor().execute("DROP TRIGGER fill ON cache")


@contextmanager
def files_that_cannot_grow():
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (storage.PROBE_BYTES // 2, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


@pytest.mark.parametrize(
    ("trouble", "status", "words"),
    [
        (a_read_only_database, "read-only", "The database is read-only"),
        (a_full_database, "disk full", "The database has no room"),
        (files_that_cannot_grow, "disk full", "The disk of the data folder is full"),
    ],
)
def test_both_say_what_is_wrong_until_it_is_mended(cast, client, trouble, status, words):
    owner = client_for(cast.commissioner)
    owner.get("/site/status/")
    with trouble():
        health = client.get("/healthz")
        page = owner.get("/site/status/").text
    assert (health.status_code, health.json()["status"]) == (503, status)
    assert words in health.json()["detail"] and words in page
    assert client.get("/healthz").json() == {"status": "ok"}
    assert "A test write was saved" in owner.get("/site/status/").text


def test_a_data_folder_that_has_gone_is_reported_without_its_path(client, settings, tmp_path):
    settings.SITE_DIR = tmp_path / "unplugged"
    health = client.get("/healthz")
    assert health.json()["status"] == "cannot write" and "unplugged" not in health.text


def test_many_callers_cause_one_write_which_leaves_nothing_behind(client, monkeypatch):
    monkeypatch.setattr(storage, "PROBE_SECONDS", 3600)
    with CaptureQueriesContext(connection) as queries:
        for _ in range(20):
            client.get("/healthz")
        assert sum("INSERT" in each["sql"] for each in queries) == 1
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM cache WHERE cache_key LIKE 'probe%'")
        assert cursor.fetchone() == (0,)


def test_a_long_write_elsewhere_is_no_fault(client):
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("DELETE FROM cache")
        assert client.get("/healthz").json() == {"status": "ok"}
