"""The checks on the owner's status page: storage, the worker, the sweep, jobs and backups."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Max
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince

from pbbl import broker
from pbbl.celery import app
from pbbl.leagues import clock
from pbbl.leagues.jobs import ready_jobs
from pbbl.leagues.models import Job, PeriodicTask
from pbbl.ops import storage
from pbbl.ops.backups import automatic
from pbbl.rules.words import counted
from pbbl.site.ownership import leagues_with_no_commissioner

_LATE = timedelta(minutes=5)
_LOW_BYTES = 100_000_000


@dataclass(frozen=True)
class Check:
    name: str
    is_well: bool
    text: str


def checks() -> Iterator[Check]:
    yield from (_storage(), _worker(), _sweep(), _jobs(), _backup())
    for league in leagues_with_no_commissioner():
        advice = "It has no commissioner. Take it over or remove it, under Every league."
        yield Check(league.name, is_well=False, text=advice)
    for task in PeriodicTask.objects.exclude(error="").order_by("name"):
        yield Check(task.name.replace("_", " ").capitalize(), is_well=False, text=task.error)


def _storage() -> Check:
    if fault := storage.probe():
        advice = "Make room or allow writing, and the site carries on by itself."
        return Check("Storage", is_well=False, text=f"{fault.detail} {advice}")
    free = storage.free_bytes()
    if free < _LOW_BYTES:
        return Check(
            "Storage",
            is_well=False,
            text=f"The disk is nearly full: {filesizeformat(free)} is left.",
        )
    return Check(
        "Storage", is_well=True, text=f"A test write was saved, and {filesizeformat(free)} is free."
    )


def _worker() -> Check:
    if not settings.CELERY_BROKER_URL:
        return Check(
            "Worker", is_well=True, text="With no REDIS_URL, the server does the jobs itself."
        )
    try:
        with broker.connected() as connection:
            answers = app.control.ping(timeout=2, limit=1, connection=connection)
    except broker.BrokerDown:
        return Check(
            "Worker", is_well=False, text="Redis is out of reach. Jobs wait, and none is lost."
        )
    if not answers:
        return Check(
            "Worker", is_well=False, text="No worker answers. Jobs wait until one is started."
        )
    return Check("Worker", is_well=True, text="A worker answers.")


def _sweep() -> Check:
    # Some periodic task is due every minute, so the latest start is that of the latest sweep.
    last = PeriodicTask.objects.aggregate(last=Max("started_at"))["last"]
    if last is None:
        text = "It has not run yet."
    elif clock.is_ahead(last):
        text = "It has not run since the clock was put back."
    elif last > timezone.now() - _LATE:
        return Check("Sweep", is_well=True, text="It has run in the last five minutes.")
    else:
        text = f"It last ran {timesince(last)} ago."
    advice = "Check that beat is running." if settings.CELERY_BROKER_URL else "Restart the server."
    return Check("Sweep", is_well=False, text=f"{text} {advice}")


def _jobs() -> Check:
    late = ready_jobs().filter(leased_until__lt=timezone.now() - _LATE).count()
    failed = Job.objects.filter(status=Job.Status.FAILED).values_list("league__name")
    faults = [
        f"{counted(count, 'job')} failed in {league}; its commissioner can retry from the inbox."
        for league, count in failed.annotate(Count("id")).order_by("league__name")
    ]
    if late:
        faults.append(f"{counted(late, 'job')} overdue.")
    return Check(
        "Jobs", is_well=not faults, text=" ".join(faults) or "None has failed, and none is overdue."
    )


def _backup() -> Check:
    newest = next(iter(automatic.kept()), None)
    text = "None yet."
    if newest and clock.is_ahead(newest.made_at):
        text = f"{newest.path.name} is dated in the future, so its age is unknown."
    elif newest:
        size = filesizeformat(newest.size)
        age = timesince(newest.made_at)
        text = f"{newest.path.name}, {size}, made {age} ago. Keep a copy on another machine."
    if not settings.BACKUPS_KEPT:
        return Check(
            "Last backup", is_well=newest is not None, text=f"{text} Daily backups are turned off."
        )
    is_fresh = newest is not None and newest.is_newer_than(2 * automatic.A_DAY)
    return Check("Last backup", is_well=is_fresh, text=text)
