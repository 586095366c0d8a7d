"""A team's gold, in its treasury and its building fund. Only this module moves it."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Sum

from pbbl.core.refusals import Refused
from pbbl.rules.money import Item, gold, shortfall
from pbbl.teams.models import Change, LedgerRow, Team

Purse = LedgerRow.Purse
_LONGEST_LABEL = 200


def post(change: Change, items: Iterable[Item], purse: str = Purse.TREASURY) -> None:
    _store(change, [LedgerRow(label=item.label, amount=item.amount, purse=purse) for item in items])


def spend(change: Change, label: str, price: int) -> None:
    post(change, [Item(label, -price)])


def spend_on_the_ground(change: Change, label: str, price: int) -> None:
    """Spends from the building fund first."""
    from_the_fund = min(price, change.team.building_fund)
    if from_the_fund:
        post(change, [Item(label, -from_the_fund)], Purse.BUILDING_FUND)
    if price > from_the_fund or not price:
        spend(change, label, price - from_the_fund)


def move(change: Change, item: Item, purse: str = Purse.TREASURY, *, matter: str) -> int:
    """Posts gold that may have been spent by now, and returns how much had to be forgiven.

    A later gain in the same `matter` first makes good what was forgiven.
    """
    team = change.team
    earlier = LedgerRow.objects.filter(change__team=team, purse=purse, forgiven_for=matter)
    rows = [LedgerRow(label=item.label, amount=item.amount, purse=purse)]
    if item.amount < 0:
        label = "Shortfall forgiven"
        amount = max(0, -item.amount - getattr(team, purse))
    else:
        label = "No longer forgiven"
        amount = -min(item.amount, earlier.aggregate(total=Sum("amount", default=0))["total"])
    if amount:
        label = f"{label}: {item.label}"
        rows.append(LedgerRow(label=label, amount=amount, purse=purse, forgiven_for=matter))
    _store(change, sorted(rows, key=lambda row: -row.amount))  # So that no balance is below 0.
    return max(0, amount)


def refund(change: Change, paid: Iterable[tuple[str, LedgerRow]]) -> int:
    """Gives back each row under its new label, to the purse that paid. Returns the total."""
    rows = [LedgerRow(label=label, amount=-row.amount, purse=row.purse) for label, row in paid]
    _store(change, rows)
    return sum(row.amount for row in rows)


def reverse(change: Change, old: Change) -> None:
    refund(change, ((f"Undone: {row.label}", row) for row in old.ledger_rows.order_by("id")))


def _store(change: Change, rows: list[LedgerRow]) -> None:
    team = change.team
    totals: Counter[str] = Counter()
    for row in rows:
        row.change = change
        row.label = row.label[:_LONGEST_LABEL]
        totals[row.purse] += row.amount
    if reason := shortfall(-totals[Purse.TREASURY], team.treasury):
        raise Refused(reason)
    if -totals[Purse.BUILDING_FUND] > team.building_fund:
        raise Refused(f"The building fund holds only {gold(team.building_fund)}.")
    LedgerRow.objects.bulk_create(rows)
    for purse, total in totals.items():
        setattr(team, purse, getattr(team, purse) + total)
    team.save(update_fields=list(totals))


def balance(team: Team, purse: str = Purse.TREASURY) -> int:
    rows = LedgerRow.objects.filter(change__team=team, purse=purse)
    total: int = rows.aggregate(total=Sum("amount", default=0))["total"]
    return total


def statement(team: Team) -> list[tuple[LedgerRow, int]]:
    """Each row with the balance of its purse after it, newest first."""
    rows = LedgerRow.objects.filter(change__team=team).select_related("change__act").order_by("id")
    balances: Counter[str] = Counter()
    lines = []
    for row in rows:
        balances[row.purse] += row.amount
        lines.append((row, balances[row.purse]))
    return lines[::-1]
