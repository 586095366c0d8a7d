import os
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.utils import timezone

from pbbl.leagues.models import Job
from pbbl.leagues.periodic import run_due_tasks
from pbbl.leagues.pruning import JOBS_KEPT
from pbbl.ops.backups import automatic
from tests.support.cast import Cast, client_for


def test_only_jobs_that_nothing_reads_are_pruned(cast):
    long_ago = timezone.now() - JOBS_KEPT - timedelta(hours=1)

    def add(task, league=cast.league, **fields):
        usual = {"status": "done", "leased_until": long_ago, "batch": ""}
        league.jobs.create(task=task, arguments={}, stage=0, **usual | fields)

    add("the newest of its league", league=Cast("other").league)
    add("old")
    add("of a close that ended", batch="close-1")
    add("of a close that is stuck", batch="close-2")
    add("failed in that close", batch="close-2", status="failed")
    add("failed", status="failed")
    add("waiting", status="waiting")
    add("yesterday's", leased_until=timezone.now() - timedelta(days=1))
    add("the newest")
    before = set(Job.objects.values_list("task", flat=True))
    run_due_tasks()
    pruned = before - set(Job.objects.values_list("task", flat=True))
    assert pruned == {"old", "of a close that ended"}


def test_expired_sessions_and_cache_rows_are_pruned(cast):
    client_for(cast.orcs.coach)
    Session.objects.update(expire_date=timezone.now())
    boss = client_for(cast.commissioner)
    cache.set("expired", 1, timeout=-5)
    cache.set("alive", 1, timeout=300)
    run_due_tasks()
    assert Session.objects.get().pk == boss.cookies["sessionid"].value
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM cache")
        assert cursor.fetchall() == [(cache.make_key("alive"),)]


def test_what_a_killed_backup_left_is_removed(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path
    for name in ("killed", "running"):
        (tmp_path / f".unfinished-{name}").mkdir()
        (tmp_path / f".unfinished-{name}" / "copy.sqlite3").touch()
    os.utime(tmp_path / ".unfinished-killed", (0, 0))
    automatic.keep_one(automatic.BEFORE_MIGRATING)
    assert [each.name for each in tmp_path.glob(".*")] == [".unfinished-running"]
