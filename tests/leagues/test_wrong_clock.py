"""The clock was a year ahead for a while, and has been put right."""

import os
import time
from contextlib import contextmanager
from datetime import datetime, timedelta
from importlib import import_module
from unittest import mock

from django.apps import apps
from django.core.cache import cache
from django.utils import timezone

from pbbl.competition.services.closing import close_season
from pbbl.leagues.job_thread import sweep
from pbbl.leagues.jobs import LEASE, recover_jobs
from pbbl.leagues.models import Job, PeriodicTask
from pbbl.ops.backups import automatic
from pbbl.ops.status import checks
from tests.support.cast import as_

A_YEAR = timedelta(days=365)


@contextmanager
def a_clock_ahead():
    with mock.patch("django.utils.timezone.datetime") as clock:
        clock.now = lambda tz: datetime.now(tz) + A_YEAR
        yield


def faults():
    return {each.name: each.text for each in checks() if not each.is_well}


def test_periodic_work_carries_on(db):
    with a_clock_ahead():
        sweep()
    assert "since the clock was put back" in faults()["Sweep"]
    sweep()
    assert PeriodicTask.objects.latest("started_at").started_at <= timezone.now()
    assert "Sweep" not in faults()


def test_a_close_that_was_begun_then_finishes(cast):
    cast.start_season()
    with a_clock_ahead():
        close_season(**as_(cast.commissioner), season=cast.season, unplayed="cancel")
    sweep()
    assert cast.season.status == "closed"


def test_a_lease_that_was_taken_then_runs_out_in_a_minute(cast):
    cast.league.jobs.create(task="x", arguments={}, stage=0)
    with a_clock_ahead():
        sweep()
    recover_jobs()
    job = Job.objects.get()
    assert job.attempts == 1
    assert timezone.now() < job.leased_until <= timezone.now() + LEASE


def hours_until_it_settles():
    job = Job.objects.get(task__endswith="settle_when_due")
    return round((job.leased_until - timezone.now()) / timedelta(hours=1))


def a_result_is_left_unanswered(cast):
    game = cast.match().kick_off().whistle().answer_the_rest()
    game.confirm(game.coach)


def test_an_unanswered_result_still_waits_its_three_days(cast):
    with a_clock_ahead():
        a_result_is_left_unanswered(cast)
    sweep()
    assert hours_until_it_settles() == 72


def test_so_does_one_from_before_waits_were_stored(cast):
    a_result_is_left_unanswered(cast)
    Job.objects.update(wait=timedelta(0))
    migration = import_module("pbbl.leagues.migrations.0005_job_waits_and_unfinished_runs")
    migration.record_waits(apps, None)
    sweep()
    assert hours_until_it_settles() == 72


def test_wrong_passwords_from_then_are_forgotten(db):
    cache.set("then", 1, timeout=A_YEAR.total_seconds() + 300)
    cache.set("now", 1, timeout=300)
    sweep()
    assert cache.get_many(["then", "now"]) == {"now": 1}


def test_daily_backups_carry_on_and_are_not_pushed_out(transactional_db, cast, settings, tmp_path):
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path, 2
    for day in (1, 2):
        (tmp_path / f"daily-{day}.zip").touch()
        os.utime(tmp_path / f"daily-{day}.zip", (time.time() + A_YEAR.total_seconds() + day,) * 2)
    assert "dated in the future" in faults()["Last backup"]
    sweep()
    today, then = automatic.kept()
    assert today.size > 0 and then.path.name == "daily-2.zip"
    assert not automatic.daily_one_is_due() and "Last backup" not in faults()
