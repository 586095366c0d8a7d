"""Sending requests to the server as a browser would, and timing them."""

import asyncio
import gzip
import re
from collections.abc import Callable, Coroutine
from dataclasses import dataclass, field
from functools import cache
from time import perf_counter
from typing import Any, Self, TypeVar
from uuid import uuid4

import aiohttp
from django.conf import settings
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from bench.figures import Timing
from pbbl.leagues.models import Member

T = TypeVar("T")

BUSY_CLIENTS = 8
MOST_PARTS_HELD = 100
_CSRF = "b" * 32


@dataclass(frozen=True)
class Request:
    member: Member | None
    path: str
    form: dict[str, Any] | None = None
    is_htmx: bool = False
    parts_held: str = ""
    expects: tuple[int, ...] = (200,)
    token: str = field(default_factory=lambda: str(uuid4()))

    @property
    def headers(self) -> dict[str, str]:
        session = f"; {settings.SESSION_COOKIE_NAME}={sign_in(self.member)}" if self.member else ""
        return {
            "Accept-Encoding": "gzip",
            "Cookie": f"csrftoken={_CSRF}{session}",
            "X-CSRFToken": _CSRF,
            "Parts-Held": self.parts_held,
            **({"HX-Request": "true"} if self.is_htmx else {}),
        }

    @property
    def data(self) -> dict[str, Any] | None:
        return None if self.form is None else self.form | {"token": self.token}


TRIVIAL = Request(None, "/healthz")


@dataclass(frozen=True)
class Answer:
    ms: float
    body: bytes

    @property
    def text(self) -> str:
        return gzip.decompress(self.body).decode() if self.body else ""


def parts_held_after(text: str, held: str = "") -> str:
    """Returns the versions of the console's parts that a phone holds once it has that answer."""
    # A phone forgets what is no longer shown. The newest are enough to stand for that.
    versions = [*re.findall(r'data-(?:version|same)="(\w+)"', text), *held.split()]
    return " ".join(list(dict.fromkeys(versions))[:MOST_PARTS_HELD])


class WrongAnswer(Exception):
    pass


@cache
def sign_in(member: Member) -> str:
    assert member.user
    (client := Client()).force_login(member.user)
    return client.cookies[settings.SESSION_COOKIE_NAME].value


class Driver:
    def __init__(self, url: str) -> None:
        self._url, self._loop = url, asyncio.Runner()

    def __enter__(self) -> Self:
        async def connect() -> aiohttp.ClientSession:
            return self.new_connection()

        self._connection = self.run(connect())
        return self

    def __exit__(self, *error: object) -> None:
        self.run(self._connection.close())
        self._loop.close()

    def run(self, work: Coroutine[Any, Any, T]) -> T:
        return self._loop.run(work)

    def new_connection(self) -> aiohttp.ClientSession:
        jar = aiohttp.DummyCookieJar()
        return aiohttp.ClientSession(self._url, cookie_jar=jar, auto_decompress=False)

    async def send(self, request: Request, over: aiohttp.ClientSession | None = None) -> Answer:
        method, headers = "GET" if request.form is None else "POST", request.headers
        started = perf_counter()
        async with (over or self._connection).request(
            method, request.path, data=request.data, headers=headers, allow_redirects=False
        ) as response:
            answer = await response.read()
        ms = (perf_counter() - started) * 1_000
        if response.status not in request.expects:
            raise WrongAnswer(f"{method} {request.path} gave {response.status}.")
        return Answer(ms, answer)

    def time(self, prepare: Callable[[], Request], samples: int) -> Timing:
        """`prepare` is not timed, and nor is the first request, which warms the server up."""
        answers, trivial = [], []
        for _ in range(samples + 1):
            request = prepare()
            if request.member:
                sign_in(request.member)  # The database cannot be used inside the event loop.
            answers.append(self.run(self.send(request)))
            trivial += self.trivial_ms(2)[1:]
        queries = [count_queries(prepare()) for _ in range(2)][-1]
        return Timing([each.ms for each in answers[1:]], trivial, queries, len(answers[-1].body))

    def trivial_ms(self, samples: int) -> list[float]:
        return [self.run(self.send(TRIVIAL)).ms for _ in range(samples)]

    def per_second(self, request: Request, seconds: float) -> float:
        async def one_client(until: float) -> int:
            async with self.new_connection() as own:
                sent = 0
                while perf_counter() < until:
                    await self.send(request, own)
                    sent += 1
                return sent

        async def all_clients() -> float:
            started = perf_counter()
            clients = (one_client(started + seconds) for _ in range(BUSY_CLIENTS))
            return sum(await asyncio.gather(*clients)) / (perf_counter() - started)

        return self.run(all_clients())


def count_queries(request: Request) -> int:
    """Through the same code in this process, so that the server runs with nothing added."""
    client = Client(headers=request.headers | {"Host": "127.0.0.1"})
    with CaptureQueriesContext(connection) as queries:
        send = client.get if request.form is None else client.post
        status = send(request.path, request.data).status_code
    if status not in request.expects:
        raise WrongAnswer(f"{request.path} gave {status}.")
    return len(queries)
