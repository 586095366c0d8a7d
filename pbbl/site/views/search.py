"""Searching a league's teams, players, coaches, reports, news, pages and rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.functional import cached_property

from matches.models import Result
from matches.queries import coaches_of
from pbbl.competition.queries import released_competitions
from pbbl.core.markdown import to_plain
from pbbl.core.searching import Query
from pbbl.core.throttle import Throttle
from pbbl.leagues.access import Access, LeagueRequest, league_view
from pbbl.leagues.kept_pages import KeptPage, render_kept
from pbbl.press.models import Post
from pbbl.rules.book.chapters import chapters
from pbbl.site.statistics import tables
from pbbl.site.statistics.tables import Subject
from pbbl.teams.models import Player

LONGEST_QUERY = 100
MOST_OF_A_KIND = 20


@dataclass(frozen=True)
class Found:
    title: str
    hits: list[Subject]
    has_more: bool


class SearchPage(KeptPage):
    template_name = "site/search.html"

    @cached_property
    def typed(self) -> str:
        return " ".join(self.query.get("q", "").replace("\0", " ").split())

    @cached_property
    def is_too_long(self) -> bool:
        return len(self.typed) > LONGEST_QUERY

    @cached_property
    def found(self) -> list[Found]:
        query = Query(self.typed)
        if self.is_too_long or not query.words:
            return []
        kinds = {
            "Teams": self._teams,
            "Players": self._players,
            "Coaches": self._coaches,
            "Competitions": self._competitions,
            "News and pages": self._writing,
            "Rules": self._rules,
            "Reports": self._reports,
        }
        found = []
        for title, search in kinds.items():
            if hits := list(islice(search(query), MOST_OF_A_KIND + 1)):
                found.append(Found(title, hits[:MOST_OF_A_KIND], len(hits) > MOST_OF_A_KIND))
        return found

    def _teams(self, query: Query) -> Iterator[Subject]:
        teams = self.league.teams.defer("story").select_related("home_ground")
        for team in teams.order_by("is_retired", "name"):
            ground = team.home_ground.name if hasattr(team, "home_ground") else ""
            if query.is_in(team.name, team.race.name, ground):
                yield tables.team_subject(self.league, team)

    def _players(self, query: Query) -> Iterator[Subject]:
        players = Player.objects.filter(team__league=self.league).exclude(status=Player.UNSIGNED)
        names = players.order_by("-spp", "id").values_list("id", "name")
        ids = list(islice((pk for pk, name in names if query.is_in(name)), MOST_OF_A_KIND + 1))
        subjects = tables.players(self.league, ids)
        return (subjects[pk] for pk in ids)

    def _coaches(self, query: Query) -> Iterator[Subject]:
        for pk, name in coaches_of(self.league).order_by("name").values_list("id", "name"):
            if query.is_in(name):
                yield Subject(name, url=self.league.url("coach", pk))

    def _competitions(self, query: Query) -> Iterator[Subject]:
        for each in released_competitions(self.league).order_by("-season__number", "id"):
            if query.is_in(each.name):
                url = self.league.url("competition", each.pk)
                yield Subject(each.name, detail=str(each.season), url=url)

    def _writing(self, query: Query) -> Iterator[Subject]:
        pages = ((e.title, e.text, self.league.url("page", e.pk)) for e in self.league.pages.all())
        news = self.league.posts.exclude(kind=Post.Kind.REPORT).order_by("-at", "-id")
        for title, text, link in (*pages, *news.values_list("title", "text", "link")):
            if query.is_in(title, text):
                yield Subject(title, detail=query.excerpt(to_plain(text)), url=link)

    def _rules(self, query: Query) -> Iterator[Subject]:
        every = [(c, paragraph) for c in chapters(self.league.rules) for paragraph in c.paragraphs]
        for chapter, paragraph in sorted(every, key=lambda each: not query.is_in(each[1].title)):
            text = " ".join(
                [*paragraph.text, *paragraph.effects, *paragraph.rulings, *paragraph.ours]
            )
            if query.is_in(paragraph.title, text):
                link = f"{self.league.url('rule_chapter', chapter.key)}#{paragraph.key}"
                yield Subject(paragraph.title, detail=query.excerpt(text), url=link)

    def _reports(self, query: Query) -> Iterator[Subject]:
        results = Result.objects.filter(fixture__season__league=self.league).order_by("-at", "-id")
        teams = ("fixture__home__name", "fixture__away__name")
        rows = results.values_list(
            "fixture", *teams, "home_score", "away_score", "headline", "report"
        )
        for fixture_id, home, away, home_score, away_score, headline, report in rows:
            if query.is_in(home, away, headline, report):
                yield Subject(
                    f"{home} {home_score}–{away_score} {away}",
                    detail=query.excerpt(f"{headline}. {report}"),
                    url=self.league.url("match", fixture_id),
                )


@league_view(Access.READER)
def search(request: LeagueRequest) -> HttpResponse:
    if not Throttle("search", settings.SEARCH_RATE).allow_request(request):
        return render(request, "429.html", status=429)
    return render_kept(request, SearchPage(request), personal={"longest": LONGEST_QUERY})
