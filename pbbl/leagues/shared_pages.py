"""Pages that are drawn once for all their readers, and kept until the league next changes.

Such a page is drawn for nobody: its view gets a request with no user, session or cookie. What
differs from reader to reader is marked `{% personal %}`, and is drawn afresh for each.

The league's version is read before anything else and renewed in the transaction of each change,
so a kept page is never older than the version that it is kept under.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from threading import Lock
from typing import Any
from uuid import uuid4

from cachetools import LRUCache
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse
from django.template.loader import render_to_string
from django_htmx.middleware import HtmxDetails

from pbbl.documents.sheets.writing import is_a_download
from pbbl.leagues import versions
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.kept_files import kept_file

MOST_BYTES = 8_000_000  # In each process.

View = Callable[..., HttpResponse]
Gap = tuple[str, Mapping[str, object]]  # A template, and the values that the page hands it.


class ForNobody(LeagueRequest):
    def __init__(self, asked: LeagueRequest) -> None:
        super().__init__()
        self.method, self.path, self.GET, self.league = "GET", asked.path, asked.GET, asked.league
        self.user, self.member, self.htmx = AnonymousUser(), None, HtmxDetails(self)
        self.gaps: list[Gap] = []
        self.mark = uuid4().hex  # Nobody's text can hold it.

    def leave_a_gap(self, template: str, values: Mapping[str, object]) -> str:
        self.gaps.append((template, values))
        return self.mark


@dataclass(frozen=True)
class Page:
    pieces: list[bytes]
    gaps: list[Gap]  # One between each two pieces.
    version: Hashable = field(compare=False)


_kept: LRUCache[Hashable, Page] = LRUCache(MOST_BYTES, lambda page: sum(map(len, page.pieces)))
_lock = Lock()


def shared(personal: Callable[..., dict[str, Any]] | None = None) -> Callable[[View], View]:
    """Goes under `league_view`. `personal` takes the view's arguments, and feeds the gaps."""

    def decorate(view: View) -> View:
        @wraps(view)
        def serve(request: LeagueRequest, **arguments: Any) -> HttpResponse:
            if is_a_download(request):
                return kept_file(
                    request.league,
                    request.get_full_path(),
                    lambda: view(ForNobody(request), **arguments),
                )
            page = _recall(request, lambda: _draw(view, request, arguments))
            if isinstance(page, HttpResponse):
                return page
            return _filled(page, request, personal(request, **arguments) if personal else {})

        return serve

    return decorate


def is_kept(address: str) -> bool:
    with _lock:
        return address in _kept


def _recall(request: LeagueRequest, draw: Callable[[], Page | HttpResponse]) -> Page | HttpResponse:
    address = request.get_full_path()
    with _lock:
        kept = _kept.get(address)
    if kept and kept.version == versions.current(request.league):
        return kept
    page = draw()
    if isinstance(page, Page) and _kept.getsizeof(page) < MOST_BYTES / 10:
        with _lock:
            _kept[address] = page
    return page


def _draw(view: View, request: LeagueRequest, arguments: dict[str, Any]) -> Page | HttpResponse:
    version, nobody = versions.current(request.league), ForNobody(request)
    response = view(nobody, **arguments)
    if not nobody.gaps:  # A redirect: every page has its masthead.
        return response
    return Page(response.content.split(nobody.mark.encode()), nobody.gaps, version)


def _filled(page: Page, request: LeagueRequest, context: dict[str, Any]) -> HttpResponse:
    parts = page.pieces[:1]
    for (template, values), piece in zip(page.gaps, page.pieces[1:], strict=True):
        parts += render_to_string(template, {**values, **context}, request).encode(), piece
    html = b"".join(parts)
    if request.member:  # A user's text cannot hold this, as its quotes are escaped.
        html = html.replace(b' data-coach="%d"' % request.member.pk, b" data-own")
    return HttpResponse(html)
