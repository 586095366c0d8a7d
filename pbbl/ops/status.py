"""Whether the parts of the site that nobody sees are working."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Count, Max
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.timesince import timesince
from kombu.exceptions import OperationalError

from pbbl.celery import app
from pbbl.leagues.jobs import ready_jobs
from pbbl.leagues.models import Chore, Job
from pbbl.ops.backups import shelf
from pbbl.rules.words import counted
from pbbl.site.ownership import leagues_with_no_commissioner

_LATE = timedelta(minutes=5)


@dataclass(frozen=True)
class Check:
    name: str
    is_well: bool
    text: str


def checks() -> Iterator[Check]:
    yield from (_worker(), _sweep(), _jobs(), _backup())
    for league in leagues_with_no_commissioner():
        advice = "It has no commissioner. Take it over or remove it, under Every league."
        yield Check(league.name, False, advice)
    for chore in Chore.objects.exclude(error="").order_by("name"):
        yield Check(chore.name.replace("_", " ").capitalize(), False, chore.error)


def _worker() -> Check:
    if not settings.CELERY_BROKER_URL:
        return Check("Worker", True, "With no REDIS_URL, the server does the jobs itself.")
    with app.connection_for_write() as broker:
        faults: Any = (OperationalError, *broker.connection_errors)
        try:
            broker.ensure_connection(max_retries=0)
            answers = app.control.ping(timeout=2, limit=1, connection=broker)
        except faults:
            return Check("Worker", False, "Redis is out of reach. Jobs wait, and none is lost.")
    if not answers:
        return Check("Worker", False, "No worker answers. Jobs wait until one is started.")
    return Check("Worker", True, "A worker answers.")


def _sweep() -> Check:
    last = Chore.objects.aggregate(last=Max("started_at"))["last"]  # One is due every minute.
    text = f"It last ran {timesince(last)} ago." if last else "It has not run yet."
    if last and last > timezone.now() - _LATE:
        return Check("Sweep", True, "It has run in the last five minutes.")
    advice = "Check that beat is running." if settings.CELERY_BROKER_URL else "Restart the server."
    return Check("Sweep", False, f"{text} {advice}")


def _jobs() -> Check:
    late = ready_jobs().filter(leased_until__lt=timezone.now() - _LATE).count()
    failed = Job.objects.filter(status=Job.Status.FAILED).values_list("league__name")
    faults = [
        f"{counted(count, 'job')} failed in {league}; its commissioner can retry from the inbox."
        for league, count in failed.annotate(Count("id")).order_by("league__name")
    ]
    faults += [f"{counted(late, 'job')} overdue."] * bool(late)
    return Check("Jobs", not faults, " ".join(faults) or "None has failed, and none is overdue.")


def _backup() -> Check:
    newest = next(iter(shelf.kept()), None)
    text = "None yet."
    if newest:
        size, age = filesizeformat(newest.size), timesince(newest.made_at)
        text = f"{newest.path.name}, {size}, made {age} ago. Keep a copy on another machine."
    if not settings.BACKUPS_KEPT:
        return Check("Last backup", newest is not None, f"{text} Daily backups are turned off.")
    is_fresh = newest is not None and newest.made_at > timezone.now() - 2 * shelf.A_DAY
    return Check("Last backup", is_fresh, text)
