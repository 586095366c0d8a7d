"""Due work. A job is a row first, so a lost message only delays it and a doubled one is idle."""

import logging
import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.core.cache import caches
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from kombu.exceptions import OperationalError

from pbbl.celery import app
from pbbl.leagues.models import Job, League

LEASE = timedelta(seconds=60)
MOST_ATTEMPTS = 3
OUTAGE_SECONDS = 10

logger = logging.getLogger(__name__)
work_arrived = threading.Event()


class JobTask:
    """A Celery task that carries out one `Job` row."""

    def __init__(self, name: str, function: Callable[..., None]) -> None:
        self.name = name

        def run(job_id: int) -> None:
            _carry_out(job_id, function)

        app.task(name=self.name)(run)

    def schedule(self, league: League, *, batch: str, stage: int = 0, **arguments: Any) -> None:
        """Call this in the transaction of whatever makes the work due, then `deliver_on_commit`."""
        league.jobs.create(task=self.name, arguments=arguments, batch=batch, stage=stage)

    def schedule_at(self, when: datetime, league: League, **arguments: Any) -> None:
        """The sweep finds it once it is due."""
        league.jobs.create(task=self.name, arguments=arguments, stage=0, leased_until=when)


def deliver_on_commit(league: League) -> None:
    """Once for all that was scheduled, so that a broker that is down costs one time-out."""
    transaction.on_commit(lambda: deliver(ready_jobs().filter(league=league)))


def job_task(name: str) -> Callable[[Callable[..., None]], JobTask]:
    """The function gets the job's league, a key for its act, and the job's arguments.

    Rows and queued messages hold `name`, so it stays as it is when the function moves.
    """
    return partial(JobTask, name)


def ready_jobs() -> QuerySet[Job]:
    earlier = Job.objects.filter(batch=OuterRef("batch"), stage__lt=OuterRef("stage"))
    return Job.objects.filter(
        ~Exists(earlier.exclude(status=Job.Status.DONE)),
        status=Job.Status.WAITING,
        leased_until__lte=timezone.now(),
    ).order_by("id")


def deliver(jobs: QuerySet[Job]) -> None:
    if not settings.CELERY_BROKER_URL:
        work_arrived.set()
        return
    memory, outage = caches["this_process"], f"down:{hash(settings.CELERY_BROKER_URL)}"
    if memory.get(outage):  # One request waits for the time-out, and not every one.
        return
    try:
        for job in jobs:
            app.send_task(job.task, [job.pk], ignore_result=True)
    except OperationalError as error:
        memory.set(outage, True, OUTAGE_SECONDS)
        logger.warning("The broker is out of reach (%s). The sweep will try again.", error)


def run_ready_jobs() -> None:
    """Does in this process what a worker would."""
    app.loader.import_default_modules()
    while job := ready_jobs().first():
        app.tasks[job.task].run(job.pk)


def _carry_out(job_id: int, function: Callable[..., None]) -> None:
    lease = {"leased_until": timezone.now() + LEASE, "attempts": F("attempts") + 1}
    if not ready_jobs().filter(pk=job_id).update(**lease):
        return
    job = Job.objects.select_related("league").get(pk=job_id)
    unfinished = Job.objects.filter(pk=job_id, status=Job.Status.WAITING)
    try:
        function(job.league, f"job-{job.pk}", **job.arguments)
    except Exception as error:
        logger.exception("Job %s failed.", job)
        status = Job.Status.FAILED if job.attempts >= MOST_ATTEMPTS else Job.Status.WAITING
        unfinished.update(status=status, error=f"{type(error).__name__}: {error}")
        return
    unfinished.update(status=Job.Status.DONE, error="")
    deliver(ready_jobs().filter(batch=job.batch, stage__gt=job.stage))
