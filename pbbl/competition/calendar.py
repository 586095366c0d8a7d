"""A season's fixtures by round, and its bracket."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Q, QuerySet

from matches.models import Fixture, Tie
from pbbl.leagues.models import Season
from pbbl.teams.models import Team

FIXTURES_A_PAGE = 64


@dataclass(frozen=True)
class RoundCard:
    title: str
    fixtures: list[Fixture]
    byes: list[Team]


def page_of_rounds(
    season: Season, fixtures: QuerySet[Fixture], asked: str | None
) -> tuple[Page[Any], QuerySet[Fixture]]:
    """Returns a page of whole rounds, and their fixtures.

    If no page is asked for, it is the first with a match to play.
    """
    to_play = Count("id", filter=Q(status__in=[Fixture.Status.OPEN, Fixture.Status.LIVE]))
    rounds = season.fixtures.values_list("round").annotate(Count("id"), to_play=to_play)
    pages: list[list[int | None]] = [[]]
    filled = 0
    current = 0
    for number, size, unplayed in rounds.order_by(F("round").asc(nulls_last=True)):
        if filled and filled + size > FIXTURES_A_PAGE:
            pages.append([])
            filled = 0
        pages[-1].append(number)
        filled += size
        if unplayed and not current:
            current = len(pages)
    page = Paginator(pages, 1).get_page(asked or current or len(pages))
    numbers = page[0]
    return page, fixtures.filter(Q(round__in=numbers) | (Q(round=None) if None in numbers else Q()))


def by_round(season: Season, fixtures: Iterable[Fixture]) -> list[RoundCard]:
    rounds: dict[tuple[bool, int, str], list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        rounds[fixture.round is None, fixture.round or 0, fixture.label].append(fixture)
    entries = season.entries.filter(has_left=False).select_related("team").order_by("team__name")
    teams = [entry.team for entry in entries]
    cards = []
    for (has_no_round, _, title), games in sorted(rounds.items()):
        playing = {team for game in games for team in (game.home_id, game.away_id)}
        has_byes = not has_no_round and games[0].kind == Fixture.Kind.LEAGUE
        byes = [team for team in teams if has_byes and team.pk not in playing]
        cards.append(RoundCard(title, games, byes))
    return cards


def bracket_of(season: Season) -> list[list[Tie]]:
    ties = season.ties.select_related("top", "bottom", "winner", "fixture__result")
    return [list(stage) for _, stage in groupby(ties.order_by("round", "slot"), lambda t: t.round)]
