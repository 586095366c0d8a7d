"""The rows that say what happened to a team. Each book folds to one current value."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Max

from pbbl.leagues.models import Act
from pbbl.rules.values import to_json
from pbbl.teams.models import Change, JournalRow, Team


def begin_change(act: Act, team: Team) -> Change:
    """The caller holds the team's lock."""
    last = team.changes.aggregate(last=Max("place"))["last"] or 0
    return Change.objects.create(team=team, act=act, place=last + 1)


def replace_change(act: Act, team: Team, old: Change) -> Change:
    """The old rows stop counting. The caller folds the team's books again."""
    return Change.objects.create(team=team, act=act, place=old.place, replaces=old)


def write(change: Change, book: str, effects: Iterable[object]) -> None:
    JournalRow.objects.bulk_create(
        JournalRow(change=change, book=book, effect=to_json(effect)) for effect in effects
    )


def read(team: Team, book: str) -> list[Any]:
    rows = JournalRow.objects.filter(change__team=team, change__replacement=None, book=book)
    return list(rows.order_by("change__place", "id").values_list("effect", flat=True))
