"""Pages whose costly parts are kept in Django's cache until the league's version changes.

A template marks such a part with `{% cache None name page_key %}`. The page's context is lazy, so
a part that is found in the cache costs no query. A part that differs between readers adds what it
depends on after `page_key`. A form is never inside one, since it holds its reader's tokens.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial
from inspect import getmembers
from typing import Any, ClassVar, TypeVar, cast

from django.core.cache import caches
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property

from pbbl.core.views import render_form
from pbbl.documents.sheets.writing import Rows, is_a_download, page_or_download
from pbbl.leagues import versions
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.models import League

T = TypeVar("T")


class KeptPage:
    """What a page shows to every reader alike. It is not told who the reader is.

    Each `cached_property` of a subclass is a template variable, computed when it is first used.
    """

    template_name: ClassVar[str]

    def __init__(self, request: LeagueRequest) -> None:
        self.league = request.league
        self.query = request.GET

    def paginate(self, rows: Any, size: int) -> Page[Any]:
        return Paginator(rows, size).get_page(self.query.get("page"))


class DownloadablePage(KeptPage):
    """A kept page that includes `parts/downloads.html`, and so also comes as CSV or XLSX."""

    def download_name(self) -> str:
        raise NotImplementedError

    def download_rows(self) -> Rows:
        raise NotImplementedError


def render_kept(
    request: LeagueRequest,
    page: KeptPage,
    personal: Mapping[str, object] | None = None,
    *,
    form: BaseForm | None = None,
) -> HttpResponse:
    """Answers with the page, or with its download. `personal` is the context for this reader.

    If his `form` has errors, the answer is a 422.
    """
    if isinstance(page, DownloadablePage) and is_a_download(request):
        return kept_file(request.league, request.get_full_path(), partial(_download, request, page))
    # A template calls a variable that is callable, at the point where it uses it.
    page_class: type = type(page)
    lazy = {name: partial(getattr, page, name) for name in _variables_of(page_class)}
    context = {**lazy, **(personal or {})}
    if form is None:
        return render(request, page.template_name, context)
    context.pop("form", None)
    return render_form(request, page.template_name, form, **context)


def kept_value(league: League, name: str, compute: Callable[[], T]) -> T:
    """Returns what `compute` gave under this name, calling it once for each league version."""
    key = f"value:{versions.current(league)}:{name}"
    return cast(T, caches["template_fragments"].get_or_set(key, compute, timeout=None))


def page_key(request: HttpRequest, league: League) -> str:
    """Returns the key that `{% cache %}` varies on: the league's version and the whole address."""
    return f"{versions.current(league)}:{request.get_full_path()}"


def _download(request: LeagueRequest, page: DownloadablePage) -> HttpResponse:
    return page_or_download(
        request, page.template_name, context={}, name=page.download_name(), rows=page.download_rows
    )


@cache
def _variables_of(page_class: type) -> list[str]:
    return [name for name, member in getmembers(page_class) if isinstance(member, cached_property)]
