"""What the pages about grounds show."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet, TextChoices

from pbbl.leagues.models import Act, League, Season
from pbbl.rules.money import shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.dues import Dues, debt_label, if_left_unpaid
from pbbl.rules.stadiums.effects import DebtEnded, GroundEffect, GroundEntered
from pbbl.rules.stadiums.ground import Debt, Grant, Ground, ground_status, switched_off
from pbbl.rules.stadiums.history import told
from pbbl.rules.stadiums.shop import not_for_sale
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.values import from_json
from pbbl.teams import journal
from pbbl.teams.models import Team
from stadiums import grounds
from stadiums.models import Bill, ContingentOffer, HomeGround, Idea, Petition

Row = TypeVar("Row", Petition, ContingentOffer)


@dataclass(frozen=True)
class Owing:
    debt: Debt
    label: str
    working: str
    if_unpaid: str
    at_stake: str
    obstacle: str


def owing(team: Team, dues: Dues) -> list[Owing]:
    if not dues.to_pay:
        return []
    status = ground_status(dues.ground, dues.rules)
    working = {bill.debt_id: bill.working for bill in team.bills.all()}
    found = []
    for debt in dues.to_pay:
        piece = status.numbered(debt.piece)
        found.append(
            Owing(
                debt=debt,
                label=debt_label(debt, status),
                working=working.get(debt.id, ""),
                if_unpaid=if_left_unpaid(debt),
                at_stake=piece.upgrade.effect if piece else "",
                obstacle=shortfall(
                    debt.amount, team.gold_for_the_ground if piece else team.treasury
                ),
            )
        )
    return found


class BillState(TextChoices):
    OWED = "owed"
    PAID = "paid"
    NOT_PAID = "not_paid", "Not paid"


def bills_with_state(team: Team, dues: Dues) -> list[tuple[Bill, BillState | None]]:
    owed = {debt.id for debt in dues.to_pay}
    paid = {
        each.debt for each in grounds.history(team) if isinstance(each, DebtEnded) and each.paid
    }

    def state(bill: Bill) -> BillState | None:
        if not bill.amount:
            return None
        if bill.debt_id in owed:
            return BillState.OWED
        return BillState.PAID if bill.debt_id in paid else BillState.NOT_PAID

    bills = (
        team.bills.filter(unrolled__isnull=True)
        .select_related("season")
        .order_by("-season__number", "id")
    )
    return [(bill, state(bill)) for bill in bills]


def petitions_in(league: League) -> QuerySet[Petition]:
    petitions = Petition.objects.filter(team__league=league)
    return petitions.select_related("team", "decided_by").order_by("-id")


def unused_grants(league: League) -> set[str]:
    """Returns the ids of the grants that the league's teams can still use."""
    rows = HomeGround.objects.filter(team__league=league)
    return {grant.id for row in rows for grant in row.as_value().grants}


def used_grants(league: League) -> set[str]:
    """Returns the ids of the grants that were spent on a purchase."""
    rows = journal.in_force(grounds.BOOK).filter(
        change__team__league=league, change__act__kind="buy_upgrade", effect__type="grant_ended"
    )
    return {effect["grant"] for effect in rows.values_list("effect", flat=True)}


def ideas_in(league: League) -> QuerySet[Idea]:
    return (
        Idea.objects.filter(team__league=league)
        .select_related("team", "decided_by")
        .order_by("-id")
    )


def when_it_lapses(grant: Grant, latest: Season) -> str:
    """The season whose close ends it: one made in the off-season lasts through the next."""
    if grant.is_for_next_season or latest.status == Season.Status.CLOSED:
        return f"Season {latest.number + 1}"
    return f"Season {latest.number}"


def offer_deadline(latest: Season) -> str:
    """Returns a sentence that says by when an open offer must be answered.

    One that is open during a season was passed on as that season started.
    """
    if latest.status == Season.Status.RUNNING:
        return "Answer before their next match, or it is lost."
    number = latest.number if latest.status == Season.Status.DRAFT else latest.number + 1
    return f"Answer before Season {number} starts, or it counts as declined."


def offers_lost_by_playing(teams: Iterable[Team], rules: Rules) -> list[tuple[Team, Upgrade]]:
    offers = ContingentOffer.objects.filter(team__in=teams, status=ContingentOffer.Status.OPEN)
    return [
        (offer.team, rules.catalogue[offer.upgrade])
        for offer in offers.select_related("team").order_by("id")
        if not obstacle_to_answering(offer.upgrade, rules)
    ]


def obstacle_to_answering(upgrade: str, rules: Rules) -> str:
    return switched_off(rules.catalogue[upgrade], rules)


def obstacle_to_granting(team: Team, upgrade: Upgrade, rules: Rules) -> str:
    """Why a lower price would be of no use to the team."""
    if team.is_retired:
        return f"{team} have retired."
    return not_for_sale(upgrade, grounds.ground_of(team), rules)


def history(team: Team, rules: Rules) -> list[tuple[Act, list[str]]]:
    """Returns each act that changed the ground, with its lines, newest first.

    What was undone is left out.
    """
    ground = Ground()
    told_by_act: dict[Act, list[str]] = {}
    for row in journal.rows(team, grounds.BOOK).select_related("change__act"):
        [effect] = from_json(list[GroundEffect], [row.effect])
        line = told(effect, ground, rules)
        if isinstance(effect, GroundEntered) or (row.change.act.kind == "buy_upgrade" and line):
            told_by_act[row.change.act] = [row.change.act.summary]  # It has the price or reason.
        elif line:
            told_by_act.setdefault(row.change.act, []).append(line)
        ground = effect.apply(ground)
    return list(told_by_act.items())[::-1]


def with_upgrades(rows: Iterable[Row], rules: Rules) -> list[tuple[Row, Upgrade]]:
    catalogue = rules.catalogue
    return [(row, catalogue[row.upgrade]) for row in rows]
