"""The to-do items that a ground gives its coach. Each passes the check that its action makes."""

from collections.abc import Iterable, Iterator

from pbbl.leagues.models import Season
from pbbl.leagues.todo import Task
from pbbl.rules.money import gold, shortfall
from pbbl.rules.stadiums.dues import Dues
from pbbl.rules.stadiums.shop import usable_grants
from pbbl.rules.words import counted
from pbbl.teams.models import Team
from stadiums.grounds import ground_of
from stadiums.plans import plan_of, wishes_of
from stadiums.queries import obstacle_to_answering, offer_deadline, when_it_lapses


def bill_tasks(team: Team, dues: Dues) -> Iterator[Task]:
    url = team.league.url("bills", team.pk)
    if debts := dues.to_pay:
        total = sum(debt.amount for debt in debts)
        text = f"{team} have {counted(len(debts), 'bill')} to pay: {gold(total)}."
        yield Task(
            text=text,
            action="See bills",
            url=url,
            detail=shortfall(total, team.gold_for_the_ground),
        )
    if rolls := dues.to_roll:
        yield Task(
            text=f"{team} have {counted(len(rolls), 'upkeep roll')} to make.",
            action="Roll",
            url=url,
        )


def offer_tasks(team: Team, upgrades: Iterable[str], latest: Season) -> Iterator[Task]:
    league = team.league
    for upgrade in upgrades:
        if not obstacle_to_answering(upgrade, league.rules):
            text = f"{team} are offered {league.rules.catalogue[upgrade]}, free."
            yield Task(
                text=text,
                action="Answer",
                url=league.url("bills", team.pk),
                detail=offer_deadline(latest),
            )


def grant_tasks(team: Team, latest: Season) -> Iterator[Task]:
    league = team.league
    for grant in usable_grants(ground_of(team), league.rules):
        text = f"Granted: {league.rules.catalogue[grant.upgrade]} for {gold(grant.price)}."
        lapses = f"It lapses when {when_it_lapses(grant, latest)} closes."
        yield Task(
            text=text,
            action="See it",
            url=league.url("shop_item", team.pk, grant.upgrade),
            detail=lapses,
        )


def plan_tasks(team: Team) -> Iterator[Task]:
    league = team.league
    if not wishes_of(team):
        return
    if step := plan_of(team, league.rules).affordable_step(team.gold_for_the_ground):
        yield Task(
            text=f"{team} can afford the next step of their plan.",
            action="Buy it",
            url=f"{league.url('shop_item', team.pk, step.upgrade.key)}?quantity={step.quantity}",
            detail=f"{step.label}, for {gold(step.price)}.",
        )
