"""Celery's scheduler, made to outlast a wrong clock and a worker that is down."""

import dbm
import logging
from datetime import timedelta
from typing import Any

from celery.beat import PersistentScheduler, ScheduleEntry

from pbbl import broker

logger = logging.getLogger(__name__)


class Scheduler(PersistentScheduler):
    def tick(self, *args: Any, **kwargs: Any) -> Any:
        """Celery would wait for a last run that is dated in the future to come round again."""
        for entry in self.schedule.values():
            now = entry.default_now()
            if entry.last_run_at and entry.last_run_at > now:
                entry.last_run_at = now - timedelta(days=1)  # Due at once.
                self.populate_heap()
        return super().tick(*args, **kwargs)

    def apply_entry(self, entry: ScheduleEntry, producer: Any = None) -> None:
        """One sweep does the work of any number, so none joins a queue that is not moving."""
        try:
            with broker.connected() as connection:
                is_empty = broker.queue_length(connection) == 0
        except broker.BrokerDown as error:
            logger.warning("The broker is out of reach (%s).", error)
            is_empty = False
        if is_empty:
            super().apply_entry(entry, producer)
        elif self.should_sync():  # Sending would have. A health check reads the file's age.
            self._do_sync()  # type: ignore[attr-defined]

    def sync(self) -> None:
        """A full disk must not stop beat, which needs nothing from its file."""
        try:
            super().sync()
        except dbm.error as error:
            logger.warning("The schedule could not be saved (%s).", error)
