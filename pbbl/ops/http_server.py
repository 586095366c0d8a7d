"""Waitress, arranged so that no client, however slow, holds a thread or keeps another out.

One loop reads each request whole and sends each response. The threads only run the views.
"""

import socket
import sys
import threading
import time
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.adjustments import Adjustments
from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.receiver import ChunkedReceiver
from waitress.server import TcpWSGIServer
from waitress.task import WSGITask
from waitress.utilities import BadRequest

from pbbl.environment import BODY_ERROR

THREADS = 4  # They never end, so each keeps one database connection.
MOST_CONNECTIONS = 500  # On Windows, `select` takes 512.
PATIENCE_SECONDS = 60
SLOWEST_BYTES_A_SECOND = 500
MOST_UNFINISHED_BYTES = 200 * 1024 * 1024
_BYTES_IN_MEMORY = 256 * 1024  # More of a body or a response goes to a temporary file.


class _Body(OverflowableBuffer):
    """Keeps no more of a body than shows it to be too large, and none if the disk is full.

    The rest is read and dropped, so that a browser gets the site's page and not a broken line.
    """

    def __init__(self, most_bytes: int) -> None:
        super().__init__(_BYTES_IN_MEMORY)
        self.most_bytes = most_bytes
        self.disk_error: OSError | None = None

    def append(self, data: bytes) -> None:
        if self.disk_error or len(self) > self.most_bytes:
            return
        try:
            super().append(data)
        except OSError as error:
            self.disk_error = error
            with suppress(OSError):
                self.close()
            super().__init__(_BYTES_IN_MEMORY)


class _Request(HTTPRequestParser):
    def __init__(self, adj: Adjustments, most_body_bytes: int) -> None:
        super().__init__(adj)
        self.most_body_bytes = most_body_bytes
        self.began_at = time.time()

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self.most_body_bytes)

    def received(self, data: bytes) -> int:
        """Limits a chunk's size line and trailer, which waitress would hold however long."""
        consumed = super().received(data)
        body = self.body_rcv
        if isinstance(body, ChunkedReceiver):
            framing = len(body.control_line) + len(body.trailer)
            if framing > _BYTES_IN_MEMORY:
                self.error = BadRequest("A chunk's size line or trailer is too long.")
                self.completed = True
        return consumed


class _Response(WSGITask):
    request: Any  # The stubs take it for an error.

    def get_environment(self) -> Any:
        environment = super().get_environment()
        if self.request.body_rcv is not None:
            environment[BODY_ERROR] = self.request.body_rcv.buf.disk_error
        return environment

    def set_close_on_finish(self) -> None:
        """Keeps the connection after a 204, which most polls get. Waitress would hang up."""
        if self.has_body or self.version != "1.1" or self.request.connection_close:
            super().set_close_on_finish()

    def write(self, data: bytes) -> None:
        """Drops the body of a HEAD, which Django and waitress each leave to the other."""
        super().write(b"" if self.get_environment()["REQUEST_METHOD"] == "HEAD" else data)


class _Connection(HTTPChannel):
    task_class = _Response
    server: "HTTPServer"
    request: _Request | None
    requests_lock: threading.Lock

    def parser_class(self, adj: Adjustments) -> _Request:  # type: ignore[override]
        return _Request(adj, self.server.most_body_bytes)

    def service(self) -> None:
        """Answers one of the requests that came together, or unread responses would pile up."""
        with self.requests_lock:
            if len(self.requests) > 1:
                first: Any = self.requests[0]
                first.headers["CONNECTION"] = "close"
                first.connection_close = True
        super().service()

    @property
    def is_being_answered(self) -> bool:
        return bool(self.requests or self.total_outbufs_len)

    @property
    def unfinished_bytes(self) -> int:
        body = self.request.body_rcv if self.request else None
        return 0 if body is None else len(body)

    @property
    def patience_began_at(self) -> float:
        """When it last moved. A request that only trickles in falls behind as if it had stopped."""
        if self.request is None:
            return self.last_activity
        earned = self.request.body_bytes_received / SLOWEST_BYTES_A_SECOND
        return min(self.last_activity, self.request.began_at + earned)


class HTTPServer(TcpWSGIServer):
    """Serves a WSGI application on a socket that other processes may share."""

    channel_class = _Connection
    active_channels: dict[int, _Connection]  # type: ignore[assignment]

    def __init__(
        self,
        application: WSGIApplication,
        listener: socket.socket,
        *,
        most_body_bytes: int,
        patience_seconds: float = PATIENCE_SECONDS,
    ) -> None:
        self.most_body_bytes = most_body_bytes
        self.patience_seconds = patience_seconds
        self.sockets: dict[int, Any] = {}
        options: dict[str, Any] = {
            "sockets": [listener],
            "threads": THREADS,
            "connection_limit": sys.maxsize,  # At its limit waitress would keep newcomers out.
            "outbuf_high_watermark": sys.maxsize,  # Above it a thread would wait for the client.
            "outbuf_overflow": _BYTES_IN_MEMORY,
            "recv_bytes": 64 * 1024,
            "clear_untrusted_proxy_headers": False,  # The settings say which of them to trust.
            "server_name": "localhost",  # For a health check that sends no Host.
            "log_socket_errors": False,
        }
        super().__init__(
            application,
            map=self.sockets,
            _sock=listener,
            adj=Adjustments(**options),
            sockinfo=(listener.family, listener.type, listener.proto, listener.getsockname()),
            bind_socket=False,
        )

    def serve_until(self, stopping: threading.Event) -> None:
        """Once `stopping` is set, it lets go of the port and finishes the answers under way."""
        next_check = 0.0
        while not stopping.is_set():
            self._turn()
            if time.monotonic() > next_check or len(self.active_channels) > MOST_CONNECTIONS:
                self._drop_stalled()
                next_check = time.monotonic() + 1
        wasyncore.dispatcher.close(self)  # Its own `close` would also cut the threads' line to it.
        while any(each.is_being_answered for each in self.active_channels.values()):
            self._turn()

    def maintenance(self, now: int) -> None:
        """Does nothing: `_drop_stalled` does this work.

        Waitress closes only a client that can still be written to.
        """

    def _turn(self) -> None:
        wasyncore.loop(timeout=0.2, use_poll=True, map=self.sockets, count=1)

    def _drop_stalled(self) -> None:
        """Closes those that are out of time, and the longest stalled while room is short."""
        connections = list(self.active_channels.values())
        unfinished = sum(each.unfinished_bytes for each in connections)
        cutoff = time.time() - self.patience_seconds
        waited_for = (each for each in connections if not each.requests)
        for each in sorted(waited_for, key=lambda each: each.patience_began_at):
            if (
                each.patience_began_at < cutoff
                or len(self.active_channels) > MOST_CONNECTIONS
                or (unfinished > MOST_UNFINISHED_BYTES and each.unfinished_bytes)
            ):
                unfinished -= each.unfinished_bytes
                each.handle_close()
