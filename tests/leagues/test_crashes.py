"""With no broker, work that kills the server. Each server here is a fork of the tests."""

import multiprocessing
import os
import signal
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F

from pbbl.leagues import jobs, periodic
from pbbl.leagues.job_thread import sweep
from pbbl.leagues.models import Job, PeriodicTask
from pbbl.ops.status import checks
from tests.support.cast import client_for

pytestmark = pytest.mark.usefixtures("transactional_db")


def die(*arguments):
    os.kill(os.getpid(), signal.SIGKILL)


def a_server_survives(after):
    Job.objects.update(leased_until=F("leased_until") - after)
    PeriodicTask.objects.update(started_at=F("started_at") - after)
    jobs.load_tasks()
    connection.close()
    server = multiprocessing.get_context("fork").Process(target=sweep)
    server.start()
    server.join()
    assert server.exitcode in (0, -signal.SIGKILL)
    return server.exitcode == 0


def test_a_job_that_kills_the_server_fails_after_three_attempts(cast, monkeypatch):
    jobs.load_tasks()
    task = jobs._tasks["pbbl.competition.tasks.finish_closing"]
    monkeypatch.setattr(task, "function", die)
    task.schedule(cast.league, batch="")
    assert [a_server_survives(after=jobs.LEASE) for _ in range(4)] == [False, False, False, True]
    inbox = client_for(cast.commissioner).get(cast.url("inbox")).text
    assert "finish closing" in inbox and "started 3 times and never finished" in inbox


def test_periodic_work_that_kills_the_server_is_reported_and_rested(monkeypatch):
    jobs.load_tasks()
    monkeypatch.setattr(periodic, "_TASKS", {"tidy_up": (timedelta(seconds=10), die)})
    assert [a_server_survives(after=jobs.LEASE) for _ in range(5)] == [False] * 3 + [True] * 2
    [report] = [each for each in checks() if each.name == "Tidy up"]
    assert "never finished" in report.text and not report.is_well

    periodic._TASKS["tidy_up"] = timedelta(seconds=10), lambda: None
    assert a_server_survives(after=periodic.REST_AFTER_CRASHES)
    assert PeriodicTask.objects.values_list("error", "unfinished_runs").get() == ("", 0)


def test_a_job_that_no_code_knows_fails_and_blocks_nothing(cast):
    cast.league.jobs.create(task="from.a.later.release", arguments={}, stage=0)
    assert all(a_server_survives(after=jobs.LEASE) for _ in range(3))
    assert Job.objects.get().status == "failed"
