"""The supervisor: it keeps the web processes running on one socket, and stops them."""

import logging
import multiprocessing
import os
import socket
import time
from collections.abc import Callable
from contextlib import suppress

from django.core.management import CommandError

from pbbl.ops import web_process
from pbbl.ops.stop_signals import StopSignals

# On Windows, a process that loses the race for a shared socket's connection can block.
PROCESSES = 1 if os.name == "nt" else 2

_SECONDS_BETWEEN_STARTS = 1

logger = logging.getLogger(__name__)


class _Child:
    """One web process. It stops when its pipe closes, so it cannot outlive the supervisor."""

    def __init__(self, listener: socket.socket) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, childs_end = context.Pipe()
        self.process = context.Process(target=web_process.run, args=(listener, childs_end))
        self.process.start()
        self.started_at = time.monotonic()
        self._has_reported = False
        childs_end.close()

    def is_ready(self) -> bool:
        with suppress(EOFError, OSError):  # It died first.
            if not self._has_reported and self.pipe.poll():
                self._has_reported = self.pipe.recv()
        return self._has_reported


def run_server(listener: socket.socket, *, when_ready: Callable[[], None]) -> None:
    """Serves until a stop signal comes, and returns when every web process has ended."""
    stop = StopSignals()
    children: list[_Child] = []
    try:
        for _ in range(PROCESSES):
            children.append(_Child(listener))
        has_served = False
        while not stop.received:
            if not has_served and all(child.is_ready() for child in children):
                has_served = True
                when_ready()
            for place, child in enumerate(children):
                if _is_due_a_restart(child):
                    if not has_served and child.process.exitcode == 1:
                        raise CommandError("The server stopped with an error.")
                    children[place] = _replace(child, listener)
            time.sleep(0.1)
    finally:
        listener.close()
        _stop(children)


def _is_due_a_restart(child: _Child) -> bool:
    age = time.monotonic() - child.started_at
    return not child.process.is_alive() and age > _SECONDS_BETWEEN_STARTS


def _replace(dead: _Child, listener: socket.socket) -> _Child:
    logger.warning("A web process ended with status %s. Starting another.", dead.process.exitcode)
    dead.pipe.close()
    return _Child(listener)


def _stop(children: list[_Child]) -> None:
    for child in children:
        child.pipe.close()
    deadline = time.monotonic() + web_process.SECONDS_TO_FINISH + 1
    for child in children:
        child.process.join(max(0, deadline - time.monotonic()))
        child.process.kill()
        child.process.join()
