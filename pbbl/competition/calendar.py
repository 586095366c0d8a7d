"""Fixtures by round, and a knock-out's bracket."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from matches.models import Fixture, Stage, Tie
from pbbl.competition.models import Entry
from pbbl.rules.season.bracket import next_place
from pbbl.teams.models import Team

FIXTURES_A_PAGE = 64
_TO_PLAY = (Fixture.Status.DRAFT, Fixture.Status.OPEN, Fixture.Status.LIVE)


@dataclass(frozen=True)
class RoundCard:
    title: str
    fixtures: list[Fixture]
    byes: list[Team]


def page_of_rounds(
    fixtures: QuerySet[Fixture], asked: str | None
) -> tuple[Page[Any], QuerySet[Fixture]]:
    """Returns a page of whole rounds, and their fixtures, which must come from `matches.queries`.

    A page begins at the current round, and is the one that is given if none is asked for.
    """
    rounds: dict[int | None, list[tuple[str, date | None]]] = {}
    in_order = fixtures.order_by(F("round").asc(nulls_last=True))
    for number, status, due_on in in_order.values_list("round", "status", "due_on"):  # type: ignore[misc]
        rounds.setdefault(number, []).append((status, due_on))
    current = _current_round(rounds)
    pages: list[list[int | None]] = [[]]
    filled = 0
    for number, its_fixtures in rounds.items():
        if filled and (
            (current and number == current) or filled + len(its_fixtures) > FIXTURES_A_PAGE
        ):
            pages.append([])
            filled = 0
        pages[-1].append(number)
        filled += len(its_fixtures)
    opens_at = (n for n, page in enumerate(pages, start=1) if current and current in page)
    page = Paginator(pages, 1).get_page(asked or next(opens_at, len(pages)))
    numbers = page[0]
    return page, fixtures.filter(Q(round__in=numbers) | (Q(round=None) if None in numbers else Q()))


def _current_round(rounds: Mapping[int | None, list[tuple[str, date | None]]]) -> int | None:
    """Returns the number of the first round that is still to be played, if any is.

    A round that is left with a straggler or two is passed over, as is one whose date has gone.
    """
    today = timezone.localdate()
    unfinished = []
    for number, its_fixtures in rounds.items():
        to_play = [due_on for status, due_on in its_fixtures if status in _TO_PLAY]
        if number is None or not to_play:
            continue
        unfinished.append(number)
        dates = [due_on for due_on in to_play if due_on]
        is_mostly_unplayed = 2 * len(to_play) >= len(its_fixtures)
        is_current = max(dates) >= today if dates else is_mostly_unplayed
        if is_current:
            return number
    return min(unfinished, default=None)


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
