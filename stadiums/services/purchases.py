"""Spending gold on a ground."""

from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.money import gold
from pbbl.rules.stadiums import shop
from pbbl.rules.stadiums.effects import DebtEnded
from pbbl.rules.stadiums.ground import survey
from pbbl.rules.stadiums.upkeep import debt_label
from pbbl.teams import journal, ledger
from pbbl.teams.locks import lock_for
from pbbl.teams.models import Change, Team
from stadiums import grounds


@once_per_key
def buy_upgrade(act: Act, *, team: Team, upgrade: str, shown_price: int | None = None) -> None:
    team, rules = lock_for(act, team), act.league.rules
    offer = shop.offer(
        grounds.upgrade_in(rules, upgrade), grounds.ground_of(team), rules, treasury=team.treasury
    )
    if offer.obstacle:
        raise Refused(offer.obstacle)
    if shown_price not in (None, offer.price):
        raise Refused(f"The price has changed to {gold(offer.price)}. Nothing was bought.")
    label = offer.upgrade.name
    if offer.grant:
        label += f" (reduced from {gold(offer.upgrade.price)})"
    change = journal.begin_change(act, team, Change.Undo.ALLOWED)
    ledger.spend(change, label, offer.price)
    grounds.apply(change, offer.effects)
    act.describe(
        f"{team} bought {label} for {gold(offer.price)}.", act.league.url("ground", team.pk)
    )


@once_per_key
def pay_debt(act: Act, *, team: Team, debt_id: str) -> None:
    """An upkeep bill, disrepair or the repair of a collapse."""
    team = lock_for(act, team)
    ground = grounds.ground_of(team)
    debt = ground.debt(debt_id)
    if debt is None:
        raise Refused("That is no longer owed.")
    label = debt_label(debt, survey(ground, act.league.rules))
    change = journal.begin_change(act, team, Change.Undo.ALLOWED)
    ledger.spend(change, label, debt.amount)
    grounds.apply(change, [DebtEnded(debt.id, paid=True)])
    act.describe(f"{team} paid {gold(debt.amount)}. {label}.", act.league.url("bills", team.pk))
