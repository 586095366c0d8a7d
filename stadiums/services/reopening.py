"""What reopening a season does to one team's ground, bills and gold."""

from collections.abc import Iterable, Sequence

from django.db.models import Max

from pbbl.leagues.models import Act, Season
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import reopening
from pbbl.rules.stadiums.effects import Built, DebtEnded, GroundEffect, fold
from pbbl.rules.stadiums.ground import Ground
from pbbl.rules.stadiums.upkeep import Liability, liabilities
from pbbl.rules.values import from_json
from pbbl.teams import journal, ledger
from pbbl.teams.models import Change, LedgerRow, Team
from stadiums import grounds
from stadiums.dues import rerolls_given_up
from stadiums.models import Bill
from stadiums.services.upkeep import tell_the_coach

Book = list[tuple[Change, GroundEffect]]

EXCUSED = "It was not liable when the season first closed"


def take_back_close(act: Act, season: Season, team: Team) -> None:
    """Undoes a season's close for one team, and refunds what it paid. Its rolls stay."""
    rules = from_json(Rules, season.final_rules or act.league.stored_rules)
    before, since = _book_around_the_close(team)
    then = fold(Ground(), (effect for _, effect in before))
    now = grounds.ground_of(team)

    bills = list(team.bills.filter(season=season).order_by("id"))
    rerolls_billed = sum(bill.is_for_a_reroll for bill in bills)
    reopened_ground = reopening.reopened(then, now, rules).apply(now)
    first = liabilities(then, rerolls_billed, team.race.reroll_cost, rules)
    again = liabilities(reopened_ground, team.rerolls, team.race.reroll_cost, rules)
    standing = reopening.bills_that_stand(
        first, again, gave_up_a_reroll=rerolls_given_up([team.pk])[team.pk] > 0
    )
    taken_back = [bill for bill in bills if not bill.is_final and bill.subject not in standing]

    refunds = [*_paid_for(taken_back, since), *_spent_on_offers(since, rules)]
    change = journal.begin_change(act, team)
    refunded = ledger.refund(change, refunds)
    debts = [bill.debt_id for bill in taken_back]
    grounds.apply(change, [reopening.reopened(then, now, rules, debts)])
    Bill.objects.filter(pk__in=[bill.pk for bill in taken_back]).delete()
    _excuse(season, team, reopening.excused(first, again, now))
    team.bills.filter(season=season).update(is_final=True)
    if refunded:
        tell_the_coach(act, team, f"{season} is open again, so {team} get {gold(refunded)} back.")


def standing_close(team: Team) -> Change | None:
    """The change by which the latest season to start was closed, unless it is taken back."""
    starts = team.league.acts.filter(kind="start_season")
    started = starts.aggregate(act=Max("id", default=0))["act"]
    closes = team.changes.filter(act__kind="raise_bills", act__gt=started)
    close = closes.order_by("place").last()
    if close is None:
        return None
    since = journal.rows(team, grounds.BOOK).filter(change__place__gt=close.place)
    return None if since.filter(effect__type="reopened").exists() else close


def _book_around_the_close(team: Team) -> tuple[Book, Book]:
    """Returns the ground book before the close, and since.

    Both are empty for a team that joined or came back in the off-season, which has no close to
    undo.
    """
    close = standing_close(team)
    if close is None:
        return [], []
    before: Book = []
    since: Book = []
    for row in journal.rows(team, grounds.BOOK).select_related("change"):
        [effect] = from_json(list[GroundEffect], [row.effect])
        part = before if row.change.place < close.place else since
        part.append((row.change, effect))
    return before, since


def _paid_for(bills: Iterable[Bill], since: Book) -> list[tuple[str, LedgerRow]]:
    paid = {e.debt: change for change, e in since if isinstance(e, DebtEnded) and e.paid}
    return [
        (f"Refund: {bill}", row)
        for bill in bills
        if bill.debt_id in paid
        for row in paid[bill.debt_id].ledger_rows.order_by("id")
    ]


def _spent_on_offers(since: Book, rules: Rules) -> list[tuple[str, LedgerRow]]:
    """Returns refunds of what was spent on accepted offers, such as a new Necromancer."""
    changes = [
        change
        for change, effect in since
        if isinstance(effect, Built) and rules.catalogue[effect.piece.upgrade].kind == "contingent"
    ]
    rows = LedgerRow.objects.filter(change__in=changes).order_by("id")
    return [(f"Refund: {row.label}", row) for row in rows]


def _excuse(season: Season, team: Team, excused: Sequence[Liability]) -> None:
    """Stores a bill for nothing for each, which keeps the next close from raising one."""
    for each in excused:
        team.bills.get_or_create(
            season=season, subject=each.subject, defaults={"label": each.label, "working": EXCUSED}
        )
