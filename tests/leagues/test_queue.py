"""Beat and the queue, on real Redis with no worker."""

from contextlib import closing
from datetime import timedelta

import pytest
from redis import Redis

from pbbl.beat import Scheduler
from pbbl.celery import app
from pbbl.leagues.jobs import MOST_QUEUED, deliver, ready_jobs
from pbbl.press.notifications import mail_confirmation
from stadiums.tasks import raise_upkeep_bills
from tests.support import servers

A_YEAR = timedelta(days=365)


@pytest.fixture
def queue(redis_url, settings):
    settings.CELERY_BROKER_URL = redis_url
    with Redis.from_url(redis_url) as client:
        yield client


def open_beat(folder):
    return closing(Scheduler(app, schedule_filename=str(folder / "beat-schedule")))


def test_job_messages_stay_bounded(cast, queue):
    for _ in range(30):
        raise_upkeep_bills.schedule(cast.league, batch="")
        deliver(ready_jobs())
    assert queue.llen("celery") == MOST_QUEUED


def test_a_pile_of_mail_is_one_message_behind_the_leagues_own_work(cast, queue):
    for _ in range(MOST_QUEUED):
        mail_confirmation.schedule(cast.league, batch="")
    raise_upkeep_bills.schedule(cast.league, batch="")
    deliver(ready_jobs())
    mail, upkeep = queue.lrange("celery", 0, -1)  # The last in comes first.
    assert b"mail_confirmation" in mail and b"raise_upkeep_bills" in upkeep


def test_one_sweep_waits_however_long_the_worker_is_down(queue, tmp_path):
    def a_minute_passes(beat):
        beat.schedule["sweep"].last_run_at -= timedelta(minutes=1)
        beat.populate_heap()
        beat.tick()

    with open_beat(tmp_path) as beat:
        for _ in range(20):
            a_minute_passes(beat)
        assert queue.llen("celery") == 1
        queue.delete("celery")
        a_minute_passes(beat)
        assert queue.llen("celery") == 1


def test_beat_carries_on_when_the_clock_goes_back_under_it(queue, tmp_path):
    with open_beat(tmp_path) as beat:
        beat.schedule["sweep"].last_run_at += A_YEAR
        beat.populate_heap()
        assert beat.tick() <= 10
        servers.wait_for(lambda: beat.tick() is not None and queue.llen("celery"), "a sweep", 30)


def test_beat_starts_from_a_file_that_is_dated_in_the_future(queue, redis_url, tmp_path):
    with open_beat(tmp_path) as beat:
        beat.schedule["sweep"].last_run_at += A_YEAR
    site = servers.site_environment(tmp_path, REDIS_URL=redis_url)
    with servers.running([*servers.CELERY, "beat"], env=site, cwd=servers.ROOT) as process:
        process.wait_for(lambda: queue.llen("celery"), "a sweep")
