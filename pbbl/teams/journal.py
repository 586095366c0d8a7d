"""The rows that say what happened to a team. Each book folds to one current value."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max, QuerySet

from pbbl.leagues.models import Act
from pbbl.rules.values import to_json
from pbbl.teams.models import Change, JournalRow, Team

_ROLLING = "roll_improvement"
_CHOOSING = "choose_improvement"


def begin_change(act: Act, team: Team, undo: Change.Undo = Change.Undo.STOPS) -> Change:
    last = team.changes.aggregate(last=Max("place"))["last"] or 0
    return Change.objects.create(team=team, act=act, place=last + 1, undo=undo)


def replace_change(act: Act, team: Team, old: Change) -> Change:
    """Returns a new change in place of `old`, whose journal rows stop counting.

    The caller sees to its gold, and folds the books again.
    """
    undo = Change.Undo.PASSES_OVER
    return Change.objects.create(team=team, act=act, place=old.place, replaces=old, undo=undo)


def add_beside(act: Act, team: Team, old: Change) -> Change:
    """Returns a new change at the same place in the order as `old`, which stays in force."""
    return Change.objects.create(team=team, act=act, place=old.place, undo=Change.Undo.PASSES_OVER)


def next_to_undo(team: Team) -> Change | None:
    in_force = team.changes.filter(replacement=None).exclude(undo=Change.Undo.PASSES_OVER)
    in_order = in_force.select_related("act").order_by("place")
    latest = in_order.last()
    if latest and latest.act.kind == _CHOOSING:
        latest = in_order.exclude(pk__in=final_choices(team)).last()
    return latest if latest and latest.undo == Change.Undo.ALLOWED else None


def final_choices(team: Team) -> set[int]:
    """The ids of the improvements that undo passes over.

    Once a player's next roll is known, the choice before it stands: else it could be made again
    with that roll in view.
    """
    improving = rows(team, "roster").filter(change__act__kind__in=[_CHOOSING, _ROLLING])
    final = set()
    rolled_since = set()
    for change, kind, effect in improving.reverse().values_list(
        "change", "change__act__kind", "effect"
    ):
        if kind == _ROLLING:
            rolled_since.add(effect["player"])
        elif effect["player"] in rolled_since:
            final.add(change)
    return final


def write(change: Change, book: str, effects: Iterable[object]) -> None:
    JournalRow.objects.bulk_create(
        JournalRow(change=change, book=book, effect=to_json(effect)) for effect in effects
    )


def in_force(*books: str) -> QuerySet[JournalRow]:
    """Returns, in order, the rows of these books whose changes have not been replaced."""
    standing = JournalRow.objects.filter(change__replacement=None, book__in=books)
    return standing.order_by("change__place", "id")


def rows(team: Team, *books: str) -> QuerySet[JournalRow]:
    return in_force(*books).filter(change__team=team)


def read(team: Team, book: str) -> list[Any]:
    return list(rows(team, book).values_list("effect", flat=True))
