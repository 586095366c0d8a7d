"""Phones that lose their signal, as plain sockets on loopback."""

import socket
from contextlib import closing
from http.client import HTTPConnection

HALF_THE_HEADERS = b"GET / HTTP/1.1\r\nHost: localh"
HALF_A_FORM = (
    b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000\r\n"
    b"Cookie: csrftoken=" + b"a" * 32 + b"\r\n"
    b"Content-Type: application/x-www-form-urlencoded\r\n\r\nlogin=bo"
)


def request_for(path):
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def stall(stack, port, sent, count=1):
    """Opens connections that send this much, and then neither send nor read."""
    phones = [stack.enter_context(socket.socket()) for _ in range(count)]
    for phone in phones:
        phone.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        phone.settimeout(30)
        phone.connect(("127.0.0.1", port))
        phone.sendall(sent)
    return phones


def ask(port, path, method="GET", **options):
    """One request on a connection of its own. Gives the status and the body."""
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        connection.request(method, path, **options)
        response = connection.getresponse()
        return response.status, response.read()
