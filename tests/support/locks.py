"""A lock that somebody else holds, and less patience with it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from unittest.mock import patch

from django.db import connection
from django.test import override_settings

SHORT_WAIT = 0.2


@contextmanager
def held_elsewhere(lock):
    has_it, may_let_go = Event(), Event()

    def hold():
        try:
            with lock:
                has_it.set()
                may_let_go.wait(60)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        holder = pool.submit(hold)
        try:
            assert has_it.wait(30)
            yield
        finally:
            may_let_go.set()
        holder.result()


@contextmanager
def short_wait():
    options = {"timeout": SHORT_WAIT} if connection.vendor == "sqlite" else {}
    connection.close()
    with (
        override_settings(LOCK_WAIT_SECONDS=SHORT_WAIT),
        patch.dict(connection.settings_dict["OPTIONS"], options),
    ):
        yield
    connection.close()
