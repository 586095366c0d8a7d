"""Work that comes round by the clock. The sweep runs it, on beat or on the server's own thread."""

import logging
from collections.abc import Callable
from datetime import timedelta

from django.utils import timezone

from pbbl.celery import app
from pbbl.leagues.models import Chore

logger = logging.getLogger(__name__)
_CHORES: dict[str, tuple[timedelta, Callable[[], None]]] = {}


def chore(name: str, *, every: timedelta) -> Callable[[Callable[[], None]], Callable[[], None]]:
    """For a function in an app's `tasks.py`. It must be safe to run twice. Its row holds `name`."""

    def register(function: Callable[[], None]) -> Callable[[], None]:
        _CHORES[name] = every, function
        return function

    return register


def run_due_chores() -> None:
    app.loader.import_default_modules()
    now, last_runs = timezone.now(), dict(Chore.objects.values_list("name", "started_at"))
    for name, (every, function) in _CHORES.items():
        if name not in last_runs:
            is_ours = Chore.objects.get_or_create(name=name)[1]
        elif last_runs[name] <= now - every:  # Of two processes, one wins this update.
            is_ours = bool(
                Chore.objects.filter(name=name, started_at=last_runs[name]).update(started_at=now)
            )
        else:
            continue
        if is_ours:
            _run(name, function)


def _run(name: str, function: Callable[[], None]) -> None:
    error = ""
    try:
        function()
    except Exception as failure:
        logger.exception("The chore %s failed.", name)
        error = f"{type(failure).__name__}: {failure}"
    Chore.objects.filter(name=name).update(error=error)
