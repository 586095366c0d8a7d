"""The life of one web process, which `pbbl.ops.server` starts."""

import os
import socket
import sys
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection

from pbbl.ops.http_server import MOST_CONNECTIONS, HTTPServer
from pbbl.ops.stop_signals import StopSignals

SECONDS_TO_FINISH = 3


def run(listener: socket.socket, supervisor: Connection) -> None:
    """Serves until it is signalled or the supervisor's pipe closes, then finishes what it began."""
    stopping = threading.Event()
    serving = threading.Event()
    arguments = (StopSignals(), supervisor, serving, stopping)
    threading.Thread(target=_watch, args=arguments, name="watch", daemon=True).start()
    _allow_open_files()

    from pbbl.wsgi import application  # noqa: I001  It sets Django up, so it comes first.
    from pbbl.leagues.jobs import finish_outside_calls
    from pbbl.site.middleware import MOST_BYTES

    server = HTTPServer(application, listener, most_body_bytes=MOST_BYTES)
    serving.set()
    with suppress(OSError):  # The supervisor has gone, which `_watch` sees too.
        supervisor.send(True)
    server.serve_until(stopping)
    finish_outside_calls()
    os._exit(0)  # A job's thread may be anywhere. Its work is a transaction, and is taken up again.


def _watch(
    stop: StopSignals, supervisor: Connection, serving: threading.Event, stopping: threading.Event
) -> None:
    """Ends the process in time, whatever its other threads are stuck in."""
    with suppress(OSError):
        # The supervisor sends nothing, so the pipe is readable only once it is closed.
        while not stop.received and not supervisor.poll(0.2):
            pass
    stopping.set()
    if serving.is_set():
        time.sleep(SECONDS_TO_FINISH)
    os._exit(0)


def _allow_open_files() -> None:
    """Raises the limit on open files: a connection may hold two more, and macOS allows 256."""
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * MOST_CONNECTIONS
        if ceiling != resource.RLIM_INFINITY:
            wanted = min(wanted, ceiling)
        if allowed != resource.RLIM_INFINITY and allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
