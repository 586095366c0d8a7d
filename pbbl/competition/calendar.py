"""Fixtures by round, and a knock-out's bracket."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, F, Q, QuerySet

from matches.models import Fixture, Stage, Tie
from matches.queries import UNFINISHED
from pbbl.competition.models import Entry
from pbbl.rules.season.bracket import next_place
from pbbl.teams.models import Team

FIXTURES_A_PAGE = 64


@dataclass(frozen=True)
class RoundCard:
    title: str
    fixtures: list[Fixture]
    byes: list[Team]


def page_of_rounds(
    fixtures: QuerySet[Fixture], asked: str | None
) -> tuple[Page[Any], QuerySet[Fixture]]:
    """Returns a page of whole rounds, and their fixtures.

    If no page is asked for, it is the first with a match to play.
    """
    to_play = Count("id", filter=UNFINISHED | Q(status=Fixture.Status.DRAFT))
    plain = Fixture.objects.filter(pk__in=fixtures.order_by().values("pk"))
    rounds = plain.values_list("round").annotate(Count("id"), to_play=to_play)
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


def by_round(fixtures: Iterable[Fixture], *, with_competitions: bool = True) -> list[RoundCard]:
    rounds: dict[tuple[bool, int, int, str], list[Fixture]] = defaultdict(list)
    for each in fixtures:
        plain = each if each.needs_a_winner else Fixture(stage=each.stage, round=each.round)
        title = plain.billing if with_competitions else plain.label
        rounds[each.round is None, each.round or 0, each.stage_id or 0, title].append(each)
    entries = Entry.objects.filter(stage__in={stage for _, _, stage, _ in rounds}, has_left=False)
    entered = list(entries.select_related("team").order_by("team__name"))
    cards = []
    for (has_no_round, _, stage, title), games in sorted(rounds.items()):
        playing = {team for game in games for team in (game.home_id, game.away_id)}
        has_byes = not (has_no_round or games[0].needs_a_winner)
        teams = (entry.team for entry in entered if has_byes and entry.stage_id == stage)
        cards.append(RoundCard(title, games, [team for team in teams if team.pk not in playing]))
    return cards


def bracket_of(stage: Stage) -> list[list[Tie]]:
    """Returns the ties of each round. A match for third place comes last, by itself."""
    ties = stage.ties.select_related("top", "bottom", "winner", "fixture__result")
    in_order = list(ties.defer("fixture__result__report").order_by("round", "slot"))
    leading_to = {
        (tie.round + 1, *next_place(tie.slot)): f"of {tie.top} v {tie.bottom}"
        for tie in in_order
        if tie.top and tie.bottom
    }
    for tie in in_order:
        who, slot = ("Loser", 0) if tie.is_for_third else ("Winner", tie.slot)
        earlier = (leading_to.get((tie.round, slot, on_top)) for on_top in (True, False))
        tie.awaited = tuple(f"{who} {match}" if match else "" for match in earlier)
    return [list(each) for _, each in groupby(in_order, lambda tie: (tie.round, tie.is_for_third))]
