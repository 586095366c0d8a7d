"""What the pages about grounds show."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet

from pbbl.leagues.models import Act, League, Season
from pbbl.rules.money import shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.effects import DebtEnded, GroundEffect, Surveyed
from pbbl.rules.stadiums.ground import Debt, Ground, survey
from pbbl.rules.stadiums.history import told
from pbbl.rules.stadiums.upgrades import Upgrade
from pbbl.rules.stadiums.upkeep import debt_label, if_left_unpaid
from pbbl.rules.values import from_json
from pbbl.teams import journal
from pbbl.teams.models import Team
from stadiums import grounds
from stadiums.models import Bill, ContingentOffer, Idea, Petition

Row = TypeVar("Row", Petition, ContingentOffer)


@dataclass(frozen=True)
class Owing:
    debt: Debt
    label: str
    working: str
    if_unpaid: str
    at_stake: str
    obstacle: str


def owing(team: Team, rules: Rules) -> list[Owing]:
    ground = grounds.ground_of(team)
    if not ground.debts:
        return []
    surveyed = survey(ground, rules)
    working = {bill.debt_id: bill.working for bill in team.bills.all()}
    return [
        Owing(
            debt,
            debt_label(debt, surveyed),
            working.get(debt.id, ""),
            if_left_unpaid(debt),
            piece.upgrade.effect if (piece := surveyed.numbered(debt.piece)) else "",
            shortfall(debt.amount, team.treasury),
        )
        for debt in ground.debts
    ]


def bills_with_state(team: Team) -> list[tuple[Bill, str]]:
    owed = {debt.id for debt in grounds.ground_of(team).debts}
    paid = {
        each.debt for each in grounds.history(team) if isinstance(each, DebtEnded) and each.paid
    }

    def state(bill: Bill) -> str:
        if not bill.amount:
            return ""
        return "Owed" if bill.debt_id in owed else "Paid" if bill.debt_id in paid else "Given up"

    bills = (
        team.bills.filter(unrolled__isnull=True)
        .select_related("season")
        .order_by("-season__number", "id")
    )
    return [(bill, state(bill)) for bill in bills]


def petitions_in(league: League) -> QuerySet[Petition]:
    petitions = Petition.objects.filter(team__league=league)
    return petitions.select_related("team", "decided_by").order_by("-id")


def ideas_in(league: League) -> QuerySet[Idea]:
    return (
        Idea.objects.filter(team__league=league)
        .select_related("team", "decided_by")
        .order_by("-id")
    )


def when_grants_lapse(season: Season) -> str:
    """The season whose close ends them: one made in the off-season lasts through the next."""
    return f"Season {season.number + (season.status == Season.Status.CLOSED)}"


def history(team: Team, rules: Rules) -> list[tuple[Act, list[str]]]:
    """Newest first. What was undone is left out."""
    ground = Ground()
    told_by_act: dict[Act, list[str]] = {}
    for row in journal.rows(team, grounds.BOOK).select_related("change__act"):
        [effect] = from_json(list[GroundEffect], [row.effect])
        line = told(effect, ground, rules)
        if isinstance(effect, Surveyed) or (row.change.act.kind == "buy_upgrade" and line):
            told_by_act[row.change.act] = [row.change.act.summary]  # It has the price or reason.
        elif line:
            told_by_act.setdefault(row.change.act, []).append(line)
        ground = effect.apply(ground)
    return list(told_by_act.items())[::-1]


def with_upgrades(rows: Iterable[Row], rules: Rules) -> list[tuple[Row, Upgrade]]:
    catalogue = rules.catalogue
    return [(row, catalogue[row.upgrade]) for row in rows]
