"""Asking for a lower price, and ruling on it."""

from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.money import gold
from pbbl.rules.stadiums import shop
from pbbl.rules.stadiums.effects import Granted
from pbbl.rules.stadiums.ground import Grant
from pbbl.teams import journal
from pbbl.teams.locks import closing_notice, lock_as_coach, lock_for_ruling
from pbbl.teams.models import Team
from stadiums import grounds
from stadiums.models import Petition


@once_per_key
def ask_for_reduction(act: Act, *, team: Team, upgrade: str, reason: str) -> Petition:
    team, rules = lock_as_coach(act, team), act.league.rules
    wanted = grounds.upgrade_in(rules, upgrade)
    if obstacle := shop.not_for_sale(wanted, grounds.ground_of(team), rules):
        raise Refused(obstacle)
    if team.petitions.filter(upgrade=upgrade, status=Petition.Status.WAITING).exists():
        raise Refused(f"The commissioner has yet to answer your last petition for {wanted}.")
    petition = team.petitions.create(upgrade=upgrade, reason=reason)
    link = act.league.url("petition", petition.pk)
    act.describe(f"{team} asked for a lower price on {wanted}.", link)
    return petition


@once_per_key
def rule_on_petition(act: Act, *, petition: Petition, price: int | None, note: str) -> None:
    """No price is a refusal. A grant does not touch a match, so a team in one can have it."""
    team = lock_for_ruling(act, petition.team)
    if notice := closing_notice(team):  # The close would take the grant away again.
        raise Refused(notice)
    petition = team.petitions.get(pk=petition.pk)
    if petition.status != Petition.Status.WAITING:
        raise Refused(f"That petition was already {petition.status}.")
    upgrade = grounds.upgrade_in(act.league.rules, petition.upgrade)
    if price is None:
        petition.status = Petition.Status.REFUSED
        summary = f"Refused {team} a lower price on {upgrade}."
    else:
        if problem := shop.reduction_problem(upgrade, price):
            raise Refused(problem)
        petition.status = Petition.Status.GRANTED
        grant = Grant(petition.grant_id, upgrade.key, price)
        grounds.apply(journal.begin_change(act, team), [Granted(grant)])
        summary = f"Granted {team} {upgrade} for {gold(price)}, down from {gold(upgrade.price)}."
    petition.price, petition.note, petition.decided_by = price, note, act.by
    petition.save()
    act.describe(summary, act.league.url("petition", petition.pk))
