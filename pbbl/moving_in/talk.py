"""Carrying stories, comments and photos across the rebuilding of a past season."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from matches.models import Fixture
from pbbl.leagues.models import Season

_ADDED_BY_MEMBERS = ("stories", "comments", "photos")

Likeness = tuple[object, ...]  # What a fixture has in common with its rebuilt self.


def talk_in(seasons: QuerySet[Season]) -> dict[Likeness, list[Any]]:
    fixtures = Fixture.objects.filter(season__in=seasons).prefetch_related(*_ADDED_BY_MEMBERS)
    return {
        likeness: [row for name in _ADDED_BY_MEMBERS for row in getattr(fixture, name).all()]
        for likeness, fixture in _with_likenesses(fixtures)
    }


def put_back(talk: dict[Likeness, list[Any]], seasons: QuerySet[Season]) -> None:
    """Saves each row again, on its fixture. What is of a match that no import tells of is lost."""
    for likeness, fixture in _with_likenesses(Fixture.objects.filter(season__in=seasons)):
        for row in talk.get(likeness, ()):
            row.fixture = fixture
            row.save(force_insert=True)


def _with_likenesses(fixtures: QuerySet[Fixture]) -> Iterator[tuple[Likeness, Fixture]]:
    meetings: Counter[Likeness] = Counter()
    for fixture in fixtures.select_related("season", "result").order_by("id"):
        score = fixture.result.home_score, fixture.result.away_score
        likeness = fixture.season.number, fixture.home_id, fixture.away_id, fixture.round, score
        meetings[likeness] += 1
        yield (*likeness, meetings[likeness]), fixture
