"""Asking for a lower price, and ruling on it."""

from typing import TypeVar

from django.utils import timezone

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key
from pbbl.leagues.models import Act, Member
from pbbl.press import posts
from pbbl.press.notifications import Kind, notify
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import shop
from pbbl.rules.stadiums.effects import Granted, GrantEnded, GroundEffect
from pbbl.rules.stadiums.ground import Grant
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.teams import journal
from pbbl.teams.models import Team
from pbbl.teams.permissions import closing_notice, team_as_coach, team_for_ruling
from stadiums import grounds
from stadiums.models import Idea, Petition
from stadiums.queries import obstacle_to_granting

Asked = TypeVar("Asked", Petition, Idea)


@once_per_key("ask_for_reduction", returns=Petition)
def ask_for_reduction(act: Act, *, team: Team, upgrade: str, reason: str) -> Petition:
    team = team_as_coach(act, team)
    rules = act.league.rules
    wanted = grounds.upgrade_in(rules, upgrade)
    _require_a_buyer(team, wanted, rules)
    if team.petitions.filter(upgrade=upgrade, status=Petition.Status.WAITING).exists():
        raise Refused(f"The commissioner has yet to answer your last petition for {wanted}.")
    petition = team.petitions.create(upgrade=upgrade, reason=reason)
    act.describe(
        f"{team} asked for a lower price on {wanted}.", act.league.url("petition", petition.pk)
    )
    return petition


def decide(asked: Petition | Idea, status: Petition.Status, by: Member | None, note: str) -> None:
    asked.status = status
    asked.decided_by = by
    asked.note = note
    asked.decided_at = timezone.now() if by else None
    asked.save()


@once_per_key("withdraw")
def withdraw(act: Act, *, asked: Petition | Idea) -> None:
    team = team_as_coach(act, asked.team)
    asked = fresh(asked)
    _require_waiting(asked)
    decide(asked, Petition.Status.WITHDRAWN, by=None, note="")
    act.describe(f"{team} withdrew a petition.", act.league.url("petitions"))


@once_per_key("rule_on_petition")
def rule_on_petition(act: Act, *, petition: Petition, price: int | None, note: str) -> None:
    """Grants a petition at that price, or refuses it if there is none.

    A lower grant takes the place of an unused one.
    """
    team, petition = fresh_waiting(act, petition)
    upgrade = grounds.upgrade_in(act.league.rules, petition.upgrade)
    petition.price = price
    if price is None:
        decide(petition, Petition.Status.REFUSED, by=act.by, note=note)
        summary = f"Refused {team} a lower price on {upgrade}."
    else:
        if problem := shop.reduction_problem(upgrade, price):
            raise Refused(problem)
        _require_a_buyer(team, upgrade, act.league.rules)
        if (held := grounds.ground_of(team).grant_for(upgrade.key)) and held.price <= price:
            raise Refused(f"{team} hold a grant at {gold(held.price)} already. Refusing leaves it.")
        decide(petition, Petition.Status.GRANTED, by=act.by, note=note)
        older = (each for each in grounds.ground_of(team).grants if each.upgrade == upgrade.key)
        effects: list[GroundEffect] = [GrantEnded(each.id) for each in older]
        effects.append(Granted(Grant(petition.grant_id, upgrade.key, price)))
        grounds.apply(journal.begin_change(act, team), effects)
        summary = f"Granted {team} {upgrade} for {gold(price)}, down from {gold(upgrade.price)}."
    act.describe(summary, act.league.url("petition", petition.pk))
    tell_the_coach(act, team)
    if price is not None:
        title = f"{team} are granted {upgrade} for {gold(price)}"
        plea = " ".join(petition.reason.split())
        text = f"The list price is {gold(upgrade.price)}. They pleaded: “{plea}”"
        posts.announce(act.league, subject=petition.grant_id, title=title, text=text, link=act.link)


def tell_the_coach(act: Act, team: Team) -> None:
    """Notifies the team's coach of a decision, in the words of its act."""
    if team.coach_id != act.by_id:
        notify(
            act.league,
            member_id=team.coach_id,
            kind=Kind.PETITION,
            subject=f"act-{act.pk}",
            text=act.summary,
            link=act.link,
        )


@once_per_key("reopen_petition")
def reopen_petition(act: Act, *, petition: Petition) -> None:
    """Takes back a grant that has not been used, so that it can be ruled on again."""
    team = team_for_ruling(act, petition.team)
    if all(grant.id != petition.grant_id for grant in grounds.ground_of(team).grants):
        raise Refused("That grant has been used, or has lapsed.")
    if team.petitions.filter(upgrade=petition.upgrade, status=Petition.Status.WAITING).exists():
        raise Refused("A newer petition for it is waiting. A grant on that one replaces this.")
    grounds.apply(journal.begin_change(act, team), [GrantEnded(petition.grant_id)])
    posts.withdraw(act.league_id, petition.grant_id)
    petition.price = None
    decide(petition, Petition.Status.WAITING, by=None, note="")
    act.describe(f"Took back a grant to {team}.", act.league.url("petition", petition.pk))


def fresh_waiting(act: Act, asked: Asked) -> tuple[Team, Asked]:
    """Checks that a commissioner may rule on it now, and rereads it with its team.

    A grant does not touch a match, so a team that is in one can have it.
    """
    team = team_for_ruling(act, asked.team)
    if notice := closing_notice(team):  # The close would take the grant away again.
        raise Refused(notice)
    asked = fresh(asked)
    _require_waiting(asked)
    return team, asked


def _require_a_buyer(team: Team, upgrade: Upgrade, rules: Rules) -> None:
    if obstacle := obstacle_to_granting(team, upgrade, rules):
        raise Refused(obstacle)


def _require_waiting(asked: Petition | Idea) -> None:
    if asked.status != Petition.Status.WAITING:
        raise Refused(f"That petition was already {asked.status}.")
