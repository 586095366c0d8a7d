"""The web server's own rules, on real sockets, around an application that only counts bytes."""

import socket
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection

import pytest

from pbbl.ops import http_server
from tests.support.servers import wait_for
from tests.support.slow_clients import HALF_A_FORM, HALF_THE_HEADERS, ask, request_for, stall

MOST_BODY_BYTES = 100_000


def application(environ, start_response):
    """`/N` answers with N bytes. A POST is told how much of its body was kept."""
    if environ["REQUEST_METHOD"] == "POST":
        body = str(len(environ["wsgi.input"].read())).encode()
    else:
        body = bytes(int(environ["PATH_INFO"][1:]))
    start_response("200 OK" if body else "204 No Content", [("Content-Length", str(len(body)))])
    return [body[:-1], body[-1:]]


@contextmanager
def serving(patience_seconds=60):
    listener, stopping = socket.create_server(("127.0.0.1", 0)), threading.Event()
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16_384)  # Loopback's holds megabytes.
    server = http_server.HTTPServer(
        application, listener, most_body_bytes=MOST_BODY_BYTES, patience_seconds=patience_seconds
    )
    loop = threading.Thread(target=server.serve_until, args=[stopping], daemon=True)
    loop.start()
    try:
        with ExitStack() as phones:
            yield server, listener.getsockname()[1], phones
    finally:
        stopping.set()
        loop.join(30)
        server.task_dispatcher.shutdown()
        for each in list(server.sockets.values()):
            each.close()
    assert not loop.is_alive()


STALLS = {"headers": HALF_THE_HEADERS, "body": HALF_A_FORM, "download": request_for("/300000")}


@pytest.mark.parametrize("sent", STALLS.values(), ids=STALLS)
def test_a_hundred_stalled_requests_hold_nobody_up_and_then_time_out(sent):
    with serving() as (server, port, phones):
        stall(phones, port, sent, count=100)
        assert ask(port, "/5") == (200, bytes(5))
        assert len(server.active_channels) >= 100
        server.patience_seconds = 0.1
        wait_for(lambda: not server.active_channels, "the stalled ones to time out", 30)


def test_no_download_is_so_large_that_a_thread_waits_for_its_reader():
    with serving() as (_, port, phones):
        stall(phones, port, request_for("/17000000"), count=http_server.THREADS)
        assert ask(port, "/5") == (200, bytes(5))


@pytest.mark.parametrize("sent", [HALF_THE_HEADERS, HALF_A_FORM], ids=["headers", "body"])
def test_a_request_that_only_trickles_times_out(sent):
    with serving(patience_seconds=0.5) as (_, port, phones):
        [phone] = stall(phones, port, sent)
        with pytest.raises(ConnectionError):
            for _ in range(600):
                phone.sendall(b"a")
                time.sleep(0.05)


def test_a_slow_but_steady_upload_may_take_longer_than_the_time_out():
    def slowly():
        for _ in range(25):
            yield bytes(1000)
            time.sleep(0.1)

    with serving(patience_seconds=1.5) as (_, port, _):
        assert ask(port, "/", "POST", body=slowly()) == (200, b"25000")


def test_when_it_is_full_the_longest_stalled_make_room(monkeypatch):
    monkeypatch.setattr(http_server, "MOST_CONNECTIONS", 20)
    with serving() as (server, port, phones):
        first, *_ = stall(phones, port, HALF_A_FORM, count=60)
        assert ask(port, "/5") == (200, bytes(5))
        assert len(server.active_channels) <= 20
        with suppress(ConnectionResetError):
            assert first.recv(1) == b""


def test_stalled_uploads_cannot_fill_the_disk(monkeypatch):
    monkeypatch.setattr(http_server, "MOST_UNFINISHED_BYTES", 10_000)
    with serving() as (server, port, phones):
        stall(phones, port, HALF_A_FORM + bytes(4_000), count=10)
        ask(port, "/5")
        wait_for(lambda: len(server.active_channels) == 2, "all but two to be dropped", 30)


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_body_over_the_limit_is_read_but_not_kept(is_chunked):
    body = bytes(20 * MOST_BODY_BYTES)
    with serving() as (_, port, _):
        _, kept = ask(port, "/", "POST", body=iter([body]) if is_chunked else body)
    assert MOST_BODY_BYTES < int(kept) < 2 * MOST_BODY_BYTES


def test_a_chunk_whose_size_never_ends_is_refused():
    start = b"POST / HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n"
    with serving() as (_, port, phones):
        [phone] = stall(phones, port, start + b"1" * (256 * 1024 + 1))
        assert phone.recv(100).startswith(b"HTTP/1.1 400")


def test_requests_sent_without_waiting_do_not_pile_up_answers():
    with serving() as (_, port, phones):
        [phone] = stall(phones, port, request_for("/0") * 50)
        assert phone.makefile("rb").read().count(b"HTTP/1.1 204") == 1


def test_a_poll_or_a_head_leaves_the_connection_fit_for_the_next_request():
    with serving() as (_, port, phones):
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
            connection.request("GET", "/0")
            assert not connection.getresponse().will_close
        head = b"HEAD /5 HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
        [phone] = stall(phones, port, head)
        answer = phone.makefile("rb").read()
    assert b"Content-Length: 5\r\n" in answer and answer.endswith(b"\r\n\r\n")
