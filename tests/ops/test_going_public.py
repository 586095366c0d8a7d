import re
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.test import Client
from django.utils import timezone

from pbbl.accounts.models import SiteSettings, User
from pbbl.accounts.setup_token import setup_token
from pbbl.leagues.models import PeriodicTask
from pbbl.leagues.periodic import run_due_tasks
from pbbl.ops import storage
from tests.support import servers
from tests.support.cast import client_for
from tests.support.web import Visitor

ACCOUNT = {"username": "boss", "password1": "two-skulls-again"}


def test_the_deployment_check_is_clean_on_https_and_each_site_has_its_own_key(tmp_path):
    for name in "ab":
        site = servers.site_environment(tmp_path / name, PBBL_URL="https://league.example.org")
        assert "no issues" in servers.pbbl(site, "check", "--deploy", "--fail-level", "WARNING")
    assert len({(tmp_path / name / "secret_key").read_text() for name in "ab"}) == 2


def test_on_a_public_address_the_owner_needs_the_token_that_was_printed(migrated_site):
    with servers.serving(
        servers.PBBL, migrated_site, PBBL_URL="http://league.example.org"
    ) as server:
        token, page = re.search(r"token.*: (\w+)", server.output)[1], "/accounts/signup/"
        visitor = Visitor(server.url)
        assert "not the token" in visitor.post(page, ACCOUNT | {"setup_token": "x"}, page=page)
        assert "Site status" in visitor.post(page, ACCOUNT | {"setup_token": token}, page=page)
        assert "Set-up token" not in Visitor(server.url).get(page)


@pytest.mark.parametrize(
    "caller",
    [
        {"REMOTE_ADDR": "192.0.2.1"},
        {"HTTP_X_FORWARDED_FOR": "192.0.2.1"},
        {"HTTP_HOST": "club.test"},
    ],
)
def test_so_does_anyone_who_is_not_at_the_machine(db, settings, caller):
    settings.ALLOWED_HOSTS, settings.OTHER_HOSTS = ["*"], ["club.test"]
    Client(**caller).post("/accounts/signup/", ACCOUNT)
    assert not User.objects.exists()
    Client(**caller).post("/accounts/signup/", ACCOUNT | {"setup_token": f" {setup_token()} "})
    assert SiteSettings.objects.get().owner.username == "boss"


def test_health_costs_one_query(db, client, django_assert_num_queries, monkeypatch):
    monkeypatch.setattr(storage, "recent", storage.RecentProbe())
    client.get("/healthz")  # Now and then it also tries a write.
    with django_assert_num_queries(1):
        assert client.get("/healthz").json() == {"status": "ok"}


def test_the_status_page_tells_of_the_sweep_the_jobs_and_the_backup(cast, settings, tmp_path):
    def status():
        checks = client_for(cast.commissioner).get("/site/status/").context["checks"]
        return {each.name: each.text for each in checks if not each.is_well}

    run_due_tasks()
    assert status() == {"Last backup": "None yet. Daily backups are turned off."}
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path, 3
    PeriodicTask.objects.update(started_at=timezone.now() - timedelta(hours=2))
    PeriodicTask.objects.filter(name="back_up_daily").update(error="OSError: No space left")
    cast.league.jobs.create(task="x", arguments={}, stage=0, status="failed")
    assert status() == {
        "Sweep": "It last ran 2\xa0hours ago. Restart the server.",
        "Jobs": "1 job failed in The test league; its commissioner can retry from the inbox.",
        "Last backup": "None yet.",
        "Back up daily": "OSError: No space left",
    }
    (tmp_path / "daily-1.zip").touch()
    assert "Last backup" not in status()


def test_guessing_at_invitations_is_limited(cast, settings):
    settings.INVITE_RATE, guesser = "3/h", Client(REMOTE_ADDR="192.0.2.7")
    statuses = [guesser.get(cast.url("join", f"guess-{n}")).status_code for n in range(4)]
    assert statuses == [404, 404, 404, 429]
    caches["this_process"].clear()
    assert guesser.get(cast.league.invites.get().get_absolute_url()).status_code == 200


def test_guessing_at_a_password_is_limited(db, client):
    User.objects.create_user("boss", password=ACCOUNT["password1"])
    for guess in (*"abcde", ACCOUNT["password1"]):
        response = client.post("/accounts/login/", {"login": "boss", "password": guess})
    assert "Too many failed" in response.text and "_auth_user_id" not in client.session
