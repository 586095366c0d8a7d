import json
import os
import re
import shutil
import sqlite3
import stat
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import psycopg
import pytest
from django.core.management import CommandError, call_command

from pbbl.leagues.models import Member, PeriodicTask
from pbbl.leagues.periodic import run_due_tasks
from pbbl.ops.backups import archive, automatic, sequences
from pbbl.ops.backups.writing import back_up
from tests.support import scenes, servers
from tests.support.cast import Cast
from tests.support.racing import all_at_once
from tests.support.servers import pbbl, site_environment
from tests.support.web import Visitor

FORMAT_1 = Path(__file__).with_name("site-format-1.zip")


def everything_in(environment):
    """As Django's own dump tells it, which shares no code with a backup."""
    rows = json.loads(pbbl(environment, "dumpdata", "--exclude", "sessions"))
    uploads = Path(environment["PBBL_DATA_DIR"]) / "uploads"
    files = {each.name: each.read_bytes() for each in uploads.rglob("*") if each.is_file()}
    return {(row["model"], row["pk"]): row["fields"] for row in rows}, files


def contents(path):
    with ZipFile(path) as file:
        manifest = archive.checked(path)
        return manifest.tables, {t: list(archive.rows_in(file, t)) for t in manifest.tables}


def test_a_site_goes_from_sqlite_to_postgresql_and_back_with_everything(
    migrated, tmp_path, postgres_url
):
    small, grown, back = (
        site_environment(tmp_path / "small"),
        site_environment(tmp_path / "grown", DATABASE_URL=postgres_url),
        site_environment(tmp_path / "back"),
    )
    shutil.copytree(migrated, tmp_path / "small")
    crest, _ = scenes.stage("a_busy_league", environment=small)
    rows, files = original = everything_in(small)
    assert len(rows) > 400 and len(files) == 5  # Crest, logo, banner, photo and thumbnail.

    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    pbbl(small, "backup", first)
    assert stat.S_IMODE(first.stat().st_mode) == 0o600
    pbbl(grown, "restore", first)
    assert everything_in(grown) == original
    pbbl(grown, "backup", second)
    assert contents(second) == contents(first)
    pbbl(back, "restore", second)
    assert everything_in(back) == original

    with servers.serving(servers.PBBL, tmp_path / "grown", DATABASE_URL=postgres_url) as server:
        visitor, account = Visitor(server.url), {"username": "new", "password1": "two-skulls-again"}
        assert crest in visitor.get("/l/test/teams/1/")
        assert "Your leagues" in visitor.post(
            "/accounts/signup/", account, page="/accounts/signup/"
        )
    assert "--force" in pbbl(grown, "restore", first, fails=True)
    assert "before-restoring" in pbbl(grown, "restore", second, "--force")
    with psycopg.connect(postgres_url, autocommit=True) as database:
        database.execute("UPDATE django_migrations SET name = 'later' WHERE app = 'press'")
        aside = re.search(r"the schema (\w+)", pbbl(grown, "restore", first, "--force"))[1]
        assert database.execute(f"SELECT FROM {aside}.teams_team").rowcount == 3
        assert not database.execute("SELECT FROM accounts_user WHERE username = 'new'").rowcount


def test_a_stored_site_of_format_1_migrates_and_audits_clean(tmp_path):
    site = site_environment(tmp_path)
    pbbl(site, "restore", FORMAT_1)
    assert "Clean: 1 league, 3 teams, 2 matches." in pbbl(site, "audit")

    assert "--force" in pbbl(site, "restore", FORMAT_1, fails=True)
    (tmp_path / "pbbl.sqlite3").write_bytes(b"A disk fault. " * 1_000)
    assert "Cannot read the database" in pbbl(site, "backup", tmp_path / "x.zip", fails=True)
    assert "not an earlier backup" in pbbl(site, "backup", tmp_path / "secret_key", fails=True)
    pbbl(site, "restore", FORMAT_1, "--force")
    kept = [each.read_bytes() for each in (tmp_path / "backups").iterdir()]
    assert b"A disk fault. " * 1_000 in kept
    assert "Clean: 1 league" in pbbl(site, "audit")


def test_a_migration_is_preceded_by_a_backup_that_restores_and_migrates_forward(tmp_path):
    old, new = site_environment(tmp_path / "old"), site_environment(tmp_path / "new")
    # As a release that had fewer migrations would leave it.
    pbbl(old, "migrate", "accounts", "0002")
    with closing(sqlite3.connect(tmp_path / "old" / "pbbl.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO accounts_user VALUES (1, '', NULL, 0, 'Åsa', '', '', '', 0, 1, ?, 0)",
            ["2020-01-02 03:04:05.678901"],
        )
    assert "before-migrating" in pbbl(old, "migrate")
    [backup] = (tmp_path / "old" / "backups").iterdir()
    assert "teams_team" not in archive.checked(backup).tables
    pbbl(new, "restore", backup)
    with closing(sqlite3.connect(tmp_path / "new" / "pbbl.sqlite3")) as database:
        found = database.execute("SELECT username, date_joined FROM accounts_user").fetchall()
        assert found == [("Åsa", "2020-01-02 03:04:05.678901")]
        assert database.execute("SELECT * FROM teams_team").fetchall() == []


def rewritten(tmp_path, change):
    with ZipFile(FORMAT_1) as file:
        members = {name: file.read(name) for name in file.namelist()}
    manifest = json.loads(members["manifest.json"])
    change(members, manifest)
    with ZipFile(path := tmp_path / "changed.zip", "w") as file:
        for name, data in (members | {"manifest.json": json.dumps(manifest)}).items():
            file.writestr(name, data)
    return path


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda files, _: files.update({"tables/teams_team.jsonl": b"[]"}), "teams_team.* changed"),
        (lambda files, _: files.pop("tables/teams_team.jsonl"), "damaged"),
        (lambda _, manifest: manifest["tables"].pop("teams_team"), "not those of its migrations"),
        (lambda _, manifest: manifest.update(format=2, tables=0), "format 2, from a later release"),
        (lambda _, manifest: manifest["migrations"].append(["teams", "0999_x"]), "Upgrade first"),
        (lambda _, manifest: manifest["sha256"].update({"uploads/../x": ""}), "outside the site"),
        (lambda _, manifest: manifest.clear(), "not a backup"),
    ],
)
def test_a_file_is_checked_before_anything_is_touched(tmp_path, change, message):
    with pytest.raises(CommandError, match=message):  # The database is out of this test's reach.
        call_command("restore", rewritten(tmp_path, change), force=True)


def test_a_file_that_is_cut_short_or_missing_is_refused(tmp_path):
    (tmp_path / "half.zip").write_bytes(FORMAT_1.read_bytes()[:9_000])
    for name, message in (("half.zip", "damaged"), ("none.zip", "No such file"), ("", "directory")):
        with pytest.raises(CommandError, match=message):
            call_command("restore", tmp_path / name, force=True)


def test_a_backup_is_of_one_moment_while_coaches_write(transactional_db, tmp_path, monkeypatch):
    cast, last_id = Cast(), sequences.last_id

    def write_between_tables(database, model):
        if model._meta.db_table == "teams_change":
            all_at_once([lambda: cast.buy(cast.orcs, "floodlights")])
        return last_id(database, model)

    back_up(tmp_path / "before.zip")
    monkeypatch.setattr(sequences, "last_id", write_between_tables)
    back_up(tmp_path / "during.zip")
    assert cast.orcs.treasury == 260_000
    assert contents(tmp_path / "during.zip")[1] == contents(tmp_path / "before.zip")[1]


def test_the_id_of_a_deleted_row_is_kept_from_being_given_again(transactional_db, tmp_path):
    gone = Cast().league.members.create(name="Gone").pk
    Member.objects.filter(pk=gone).delete()
    back_up(tmp_path / "site.zip")
    assert archive.checked(tmp_path / "site.zip").tables["leagues_member"].last_id == gone


def test_one_backup_a_day_and_the_oldest_go(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path, 2
    Cast()
    for days in (1, 2, 3):
        os.utime(
            shutil.copy(FORMAT_1, tmp_path / f"daily-{days}.zip"),
            (time.time() - days * 90_000,) * 2,
        )
    for _ in range(2):
        PeriodicTask.objects.all().delete()
        run_due_tasks()
    today, yesterday = automatic.kept()
    assert yesterday.path.name == "daily-1.zip" and len(list(tmp_path.iterdir())) == 2
    assert len(contents(today.path)[1]["teams_team"]) == 2
