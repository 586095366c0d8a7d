"""A league's rule book: its contents, and a page for each chapter."""

from django.http import Http404, HttpResponse
from django.utils.functional import cached_property

from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.rules.book.chapters import chapters
from pbbl.rules.book.tables import Table, tables
from pbbl.rules.book.text import Chapter


class ContentsPage(KeptPage):
    template_name = "site/rule_book.html"

    @cached_property
    def chapters(self) -> list[Chapter]:
        return chapters(self.league.rules)


class ChapterPage(ContentsPage):
    template_name = "site/rule_chapter.html"

    def __init__(self, request: LeagueRequest, key: str) -> None:
        super().__init__(request)
        self.key = key

    @cached_property
    def chapter(self) -> Chapter:
        for chapter in self.chapters:
            if chapter.key == self.key:
                return chapter
        raise Http404

    @cached_property
    def tables(self) -> dict[str, Table]:
        return tables(self.league.rules)


@league_view(Access.READER)
def contents(request: LeagueRequest) -> HttpResponse:
    return render_kept(request, ContentsPage(request))


@league_view(Access.READER)
def chapter(request: LeagueRequest, chapter: str) -> HttpResponse:
    return render_kept(request, ChapterPage(request, chapter))
