"""Paying or fining many teams at once."""

from collections.abc import Sequence

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act
from pbbl.press.notifications import Kind, notify
from pbbl.rules.house.outcomes import paid_in_order
from pbbl.rules.money import Item, gold
from pbbl.rules.words import listed
from pbbl.teams import journal, ledger
from pbbl.teams.models import Team
from pbbl.teams.permissions import require_unfrozen, team_for_ruling


@once_per_key("pay_or_fine")
def pay_or_fine(act: Act, *, teams: Sequence[Team], amount: int, purse: str, reason: str) -> None:
    """Adds `amount` to that purse of each team, or of none. A fine stops at an empty purse."""
    require_commissioner(act)
    if not (amount and teams):
        raise Refused("That would change nothing.")
    league = act.league
    where = "" if purse == ledger.Purse.TREASURY else " (building fund)"
    told = []
    for team in (team_for_ruling(act, each) for each in teams):
        require_unfrozen(team)
        rows = paid_in_order([Item(f"Ruling: {reason}", amount)], getattr(team, purse))
        ledger.post(journal.begin_change(act, team), rows, purse)
        moved = abs(sum(row.amount for row in rows))
        told.append(team.name if moved == abs(amount) else f"{team} (only {gold(moved)})")
        notify(
            league,
            member_id=team.coach_id,
            kind=Kind.RULES,
            subject=f"act-{act.pk}-{team.pk}",
            text=f"{team} are {'paid' if amount > 0 else 'fined'} {gold(moved)}{where}: {reason}",
            link=league.url("ledger", team.pk),
        )
    summary = f"{'Paid' if amount > 0 else 'Fined'} {gold(abs(amount))}{where}: {listed(told)}."
    act.describe(f"{summary} Reason: {reason}", league.url("log") + "?only=commissioner")
