"""Periodic tasks. The sweep runs them, under Celery beat or on the server's own thread."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from pbbl.leagues import clock
from pbbl.leagues.jobs import LEASE, MOST_ATTEMPTS, NEVER_FINISHED, load_tasks
from pbbl.leagues.models import PeriodicTask

REST_AFTER_CRASHES = timedelta(days=1)
CRASHED = f"{NEVER_FINISHED} It is now tried once a day."

logger = logging.getLogger(__name__)
_TASKS: dict[str, tuple[timedelta, Callable[[], None]]] = {}


def periodic_task(
    name: str, *, every: timedelta
) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """Registers a function of an app's `tasks.py` to run every so often.

    It must be safe to run twice. Its row holds `name`, so that never changes.
    """

    def register(function: Callable[[], None]) -> Callable[[], None]:
        _TASKS[name] = every, function
        return function

    return register


def run_due_tasks() -> None:
    load_tasks()
    rows = PeriodicTask.objects.in_bulk(field_name="name")
    for name, (every, function) in _TASKS.items():
        if name in rows:
            is_ours = _claim(rows[name], every)
        else:
            first_run = {"unfinished_runs": 1}
            _, is_ours = PeriodicTask.objects.get_or_create(name=name, defaults=first_run)
        if is_ours:
            _run(name, function)


def _claim(row: PeriodicTask, every: timedelta) -> bool:
    """Whether it is due, and this process is the one to run it."""
    now = timezone.now()
    unchanged = PeriodicTask.objects.filter(pk=row.pk, started_at=row.started_at)
    if row.unfinished_runs:  # It is still running, or took its process with it.
        every = max(every, LEASE)
    if row.unfinished_runs >= MOST_ATTEMPTS:
        every = REST_AFTER_CRASHES
        if row.started_at <= now - LEASE and row.error != CRASHED:
            unchanged.filter(unfinished_runs=row.unfinished_runs).update(error=CRASHED)
    if row.started_at > now - every and not clock.is_ahead(row.started_at):
        return False
    # Of two processes, one wins this update.
    return bool(unchanged.update(started_at=now, unfinished_runs=F("unfinished_runs") + 1))


def _run(name: str, function: Callable[[], None]) -> None:
    error = ""
    try:
        function()
    except Exception as failure:
        logger.exception("The periodic task %s failed.", name)
        error = f"{type(failure).__name__}: {failure}"
    PeriodicTask.objects.filter(name=name).update(error=error, unfinished_runs=0)
