"""A team's gold. Only this module moves it."""

from collections.abc import Iterable
from itertools import accumulate

from django.db.models import Sum

from pbbl.core.refusals import Refused
from pbbl.rules.money import Item, shortfall
from pbbl.teams.models import Change, LedgerRow, Team


def post(change: Change, items: Iterable[Item]) -> None:
    team = change.team
    rows = [LedgerRow(change=change, label=item.label, amount=item.amount) for item in items]
    total = sum(row.amount for row in rows)
    if reason := shortfall(-total, team.treasury):
        raise Refused(reason)
    LedgerRow.objects.bulk_create(rows)
    team.treasury += total
    team.save(update_fields=["treasury"])


def spend(change: Change, label: str, price: int) -> None:
    post(change, [Item(label, -price)])


def reverse(change: Change, old: Change) -> None:
    rows = old.ledger_rows.order_by("id")
    post(change, [Item(f"Undone: {row.label}"[:200], -row.amount) for row in rows])


def balance(team: Team) -> int:
    total: int = LedgerRow.objects.filter(change__team=team).aggregate(
        total=Sum("amount", default=0)
    )["total"]
    return total


def statement(team: Team) -> list[tuple[LedgerRow, int]]:
    """Each row with the balance after it, newest first."""
    rows = list(
        LedgerRow.objects.filter(change__team=team).select_related("change__act").order_by("id")
    )
    return list(zip(rows, accumulate(row.amount for row in rows), strict=True))[::-1]
