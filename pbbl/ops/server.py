"""Running granian, and knowing when it answers."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing
from http.client import HTTPConnection, HTTPException

from django.core.management import CommandError

from pbbl import environment

_OPTIONS = (
    "--interface=wsgi",
    "--workers=2",
    "--blocking-threads=4",
    "--respawn-failed-workers",
    "--workers-kill-timeout=3",
    "--log-level=warning",
    "--no-ws",
)


def run_server(host: str, port: int, *, when_ready: Callable[[], None]) -> None:
    address = f"--host={host}", f"--port={port}"
    server = subprocess.Popen(
        [sys.executable, "-m", "granian", *_OPTIONS, *address, "pbbl.wsgi:application"],
        cwd=environment.PACKAGE.parent,  # In a checkout, that is how it finds the code.
        env=os.environ | {"PBBL_DATA_DIR": str(environment.data_dir())},
    )
    for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(stop) == signal.SIG_IGN:  # As under nohup.
            continue
        signal.signal(stop, lambda *_: server.terminate())
    while server.poll() is None:
        if _answers(port):
            when_ready()
            break
        time.sleep(0.1)
    if server.wait() not in (0, -signal.SIGTERM):
        raise CommandError("The server stopped with an error.")


def _answers(port: int) -> bool:
    try:
        with closing(HTTPConnection("127.0.0.1", port, timeout=5)) as connection:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
