"""Testing, with a real write, whether the site can save anything."""

import secrets
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from pbbl.core.write_failures import WriteFailure, failure_behind

PROBE_SECONDS = 15
PROBE_BYTES = 8_192  # More than a page, so that the database has to find room.
LEAST_FREE_BYTES = 1_000_000
_BUSY_MILLISECONDS = 200


@dataclass(frozen=True)
class Fault:
    """Why nothing can be saved. It names no path, since anyone may read it."""

    status: str
    detail: str


DATABASE_FULL = Fault("disk full", "The database has no room, so nothing can be saved.")
DATABASE_READ_ONLY = Fault("read-only", "The database is read-only, so nothing can be saved.")
DATABASE_FAILING = Fault(
    "cannot write", "The database cannot write: its disk may be full, read-only or failing."
)
FOLDER_FULL = Fault("disk full", "The disk of the data folder is full.")
FOLDER_READ_ONLY = Fault("read-only", "The data folder is read-only.")
FOLDER_FAILING = Fault("cannot write", "The data folder cannot be written to.")

_OF_THE_DATABASE: dict[WriteFailure | None, Fault | None] = {
    WriteFailure.FULL: DATABASE_FULL,
    WriteFailure.READ_ONLY: DATABASE_READ_ONLY,
    WriteFailure.BUSY: None,  # Another is writing, which is no fault.
}
_OF_THE_FOLDER: dict[WriteFailure | None, Fault] = {
    WriteFailure.FULL: FOLDER_FULL,
    WriteFailure.READ_ONLY: FOLDER_READ_ONLY,
}


class RecentProbe:
    """Probes once in a while, however many ask, so that strangers cannot cause many writes."""

    def __init__(self) -> None:
        self._probing = threading.Lock()
        self._next_at = 0.0
        self._fault: Fault | None = None

    def fault(self) -> Fault | None:
        if self._probing.acquire(blocking=False):  # Nobody queues behind a slow disk.
            try:
                if time.monotonic() >= self._next_at:
                    self._next_at = time.monotonic() + PROBE_SECONDS
                    self._fault = probe()
            finally:
                self._probing.release()
        return self._fault


recent = RecentProbe()


def probe() -> Fault | None:
    """Tries a write to the data folder and then to the database, and returns the first fault.

    With SQLite in the folder, the folder gives the plainer cause.
    """
    return _probe_folder() or _probe_database()


def free_bytes() -> int:
    return shutil.disk_usage(settings.SITE_DIR).free


def _probe_folder() -> Fault | None:
    try:
        with tempfile.TemporaryFile(dir=settings.SITE_DIR) as file:
            file.write(bytes(PROBE_BYTES))
        return FOLDER_FULL if free_bytes() < LEAST_FREE_BYTES else None
    except OSError as error:
        return _OF_THE_FOLDER.get(failure_behind(error), FOLDER_FAILING)


def _probe_database() -> Fault | None:
    table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
    key = f"probe:{secrets.token_hex(8)}"
    expires = connection.ops.adapt_datetimefield_value(timezone.now())
    try:
        with _without_queueing(), connection.cursor() as cursor:
            with transaction.atomic():
                cursor.execute(
                    f"INSERT INTO {table} (cache_key, value, expires) VALUES (%s, %s, %s)",
                    [key, secrets.token_hex(PROBE_BYTES // 2), expires],
                )
            cursor.execute(f"DELETE FROM {table} WHERE cache_key = %s", [key])
    except DatabaseError as error:
        return _OF_THE_DATABASE.get(failure_behind(error), DATABASE_FAILING)
    return None


@contextmanager
def _without_queueing() -> Iterator[None]:
    """Shortens SQLite's wait for its one writer, so that a health check does not hang on it."""
    if connection.vendor != "sqlite":
        yield
        return
    with connection.cursor() as cursor:
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_BUSY_MILLISECONDS}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
