"""Background jobs.

Each is a row first, so a lost message only delays it, and a doubled one does nothing.
"""

import logging
import threading
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from pbbl import broker
from pbbl.celery import app
from pbbl.leagues import clock
from pbbl.leagues.background import BackgroundThread
from pbbl.leagues.models import Job, League

LEASE = timedelta(seconds=60)
OUTSIDE_LEASE = timedelta(minutes=5)  # Each step of a mail has a time-out of its own.
MOST_ATTEMPTS = 3
MOST_QUEUED = 100
OUTAGE_SECONDS = 10
SHUTDOWN_SECONDS = 3
NEVER_FINISHED = (
    f"It was started {MOST_ATTEMPTS} times and never finished. The process that ran it was killed, "
    "ran out of memory or hung: the site's log may say which."
)

logger = logging.getLogger(__name__)
work_arrived = threading.Event()
_tasks: dict[str, "JobTask"] = {}
_outside_services: list["OutsideService"] = []
_broker_down_until: dict[str, float] = {}


class OutsideService:
    """Another party's server. Its jobs get a thread of their own, so only they wait for it."""

    def __init__(self, name: str) -> None:
        self.task_names: list[str] = []
        self.thread = BackgroundThread(name, self._run_next)
        _outside_services.append(self)

    def _run_next(self) -> bool:
        return _run_first(self.among(ready_jobs()), lease=OUTSIDE_LEASE)

    def among(self, jobs: QuerySet[Job]) -> QuerySet[Job]:
        return jobs.filter(task__in=self.task_names)


class JobTask:
    """A Celery task that carries out one `Job` row."""

    def __init__(
        self, name: str, function: Callable[..., None], *, calls: OutsideService | None
    ) -> None:
        self.name = name
        self.function = function
        _tasks[name] = self
        if calls:
            calls.task_names.append(name)

        def run(job_id: int) -> None:
            if calls:
                calls.thread.wake()
            else:
                _carry_out(job_id)

        app.task(name=self.name)(run)

    def schedule(self, league: League, *, batch: str, stage: int = 0, **arguments: Any) -> None:
        """Stores a job.

        Call it in the transaction that makes the work due, then `deliver_on_commit`.
        """
        league.jobs.create(task=self.name, arguments=arguments, batch=batch, stage=stage)

    def schedule_at(self, when: datetime, league: League, **arguments: Any) -> None:
        """Stores a job for later. The sweep finds it once it is due."""
        wait = max(when - timezone.now(), timedelta(0))
        league.jobs.create(
            task=self.name, arguments=arguments, stage=0, leased_until=when, wait=wait
        )


def job_task(
    name: str, *, calls: OutsideService | None = None
) -> Callable[[Callable[..., None]], JobTask]:
    """Makes a function a job. It gets the league, a key for its act, and the job's arguments.

    Rows and queued messages hold `name`, so it stays as it is when the function moves.
    """
    return partial(JobTask, name, calls=calls)


@cache
def load_tasks() -> None:
    """Imports every app's tasks, as a worker does when it starts."""
    app.loader.import_default_modules()


def ready_jobs() -> QuerySet[Job]:
    earlier = Job.objects.filter(batch=OuterRef("batch"), stage__lt=OuterRef("stage"))
    return Job.objects.filter(
        ~Exists(earlier.exclude(status=Job.Status.DONE)),
        status=Job.Status.WAITING,
        leased_until__lte=timezone.now(),
        attempts__lt=MOST_ATTEMPTS,
    ).order_by("id")


def _own_work(jobs: QuerySet[Job]) -> QuerySet[Job]:
    return jobs.exclude(task__in=[name for each in _outside_services for name in each.task_names])


def deliver_on_commit(league: League) -> None:
    """Sends the league's ready jobs after the commit.

    Call it once for all that was scheduled, so that a broker that is down costs one time-out.
    """
    transaction.on_commit(lambda: deliver(ready_jobs().filter(league=league)))


def deliver(jobs: QuerySet[Job]) -> None:
    """Tells whoever does the jobs. What the queue has no room for is left to the sweep."""
    url = settings.CELERY_BROKER_URL
    if not url:
        work_arrived.set()
        return
    if time.monotonic() < _broker_down_until.get(url, 0):  # Only one request waits for a time-out.
        return
    to_send = list(_own_work(jobs)[:MOST_QUEUED])
    for service in _outside_services:
        to_send += service.among(jobs)[:1]  # One message wakes its thread, which does them all.
    if not to_send:
        return
    try:
        with broker.connected() as connection:
            room = max(MOST_QUEUED - broker.queue_length(connection), 0)
            for job in to_send[:room]:
                app.send_task(job.task, [job.pk], ignore_result=True, connection=connection)
    except broker.BrokerDown as error:
        _broker_down_until[url] = time.monotonic() + OUTAGE_SECONDS
        logger.warning("The broker is out of reach (%s). The sweep will try again.", error)


def recover_jobs() -> None:
    """Mends what a wrong clock or a dead process left. It writes only if there is any."""
    now = timezone.now()
    not_yet_due = Job.objects.filter(leased_until__gt=now)
    for pk, until, wait in list(not_yet_due.values_list("pk", "leased_until", "wait")):
        if clock.is_ahead(until - wait):
            Job.objects.filter(pk=pk, leased_until=until).update(leased_until=now + wait)
    abandoned = Job.objects.filter(
        status=Job.Status.WAITING, leased_until__lte=now, attempts__gte=MOST_ATTEMPTS
    )
    if abandoned.exists():
        abandoned.update(status=Job.Status.FAILED, error=NEVER_FINISHED)


def run_ready_jobs() -> None:
    """Does every job that is due on this thread, outside calls too."""
    load_tasks()
    while _run_first(ready_jobs()):
        pass


def run_own_work() -> None:
    """Does in this process what a worker would: outside calls are left to their threads."""
    load_tasks()
    while _run_first(_own_work(ready_jobs())):
        pass
    for service in _outside_services:
        if service.among(ready_jobs()).exists():
            service.thread.wake()


def finish_outside_calls(**signal: object) -> None:
    """Gives a mail or a post that is on its way a moment, or it would be sent again."""
    for service in _outside_services:
        service.thread.stop(seconds=SHUTDOWN_SECONDS)


def _run_first(jobs: QuerySet[Job], *, lease: timedelta = LEASE) -> bool:
    """Carries out the first of these jobs, and returns whether there was one."""
    job_id = jobs.values_list("pk", flat=True).first()
    if job_id is not None:
        _carry_out(job_id, lease=lease)
    return job_id is not None


def _carry_out(job_id: int, *, lease: timedelta = LEASE) -> None:
    # The attempt is counted first, since the job may take this process with it.
    claim = {"leased_until": timezone.now() + lease, "wait": lease, "attempts": F("attempts") + 1}
    if not ready_jobs().filter(pk=job_id).update(**claim):
        return
    job = Job.objects.select_related("league").get(pk=job_id)
    unfinished = Job.objects.filter(pk=job_id).exclude(status=Job.Status.DONE)
    try:
        _tasks[job.task].function(job.league, f"job-{job.pk}", **job.arguments)
    except Exception as error:
        logger.exception("Job %s failed.", job)
        status = Job.Status.FAILED if job.attempts >= MOST_ATTEMPTS else F("status")
        unfinished.update(
            status=status,
            error=f"{type(error).__name__}: {error}",
            leased_until=timezone.now() + LEASE,
            wait=LEASE,
        )
        return
    unfinished.update(status=Job.Status.DONE, error="")
    deliver(ready_jobs().filter(batch=job.batch, stage__gt=job.stage))
