"""What the end of one season and the start of the next do to a ground."""

from pbbl.leagues import dice
from pbbl.leagues.acts import locked, once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.money import gold
from pbbl.rules.stadiums import upkeep
from pbbl.rules.stadiums.effects import GroundEffect, Owed
from pbbl.rules.teams.effects import AssetChanged
from pbbl.rules.values import to_json
from pbbl.teams import journal, rosters
from pbbl.teams.models import Team
from stadiums import grounds


@once_per_key
def raise_bills(act: Act, *, season: Season, team: Team) -> None:
    require_league(act, team.league_id)
    team, rules = locked(team), act.league.rules
    ground, roster = grounds.ground_of(team), rosters.roster_of(team)
    debts: list[GroundEffect] = []
    total = 0
    for liability in upkeep.liabilities(ground, roster, rules):
        roll = dice.roll(liability.dice) if liability.dice else None
        charge = liability.charge(rules, roll.total if roll else 0)
        bill = team.bills.create(
            season=season,
            subject=liability.subject,
            label=liability.label,
            roll=to_json(roll),
            working=charge.working,
            amount=charge.amount,
        )
        if bill.amount:
            debts.append(Owed(liability.debt(bill.debt_id, bill.amount)))
            total += bill.amount
    grounds.apply(journal.begin_change(act, team), [*debts, *upkeep.season_end(ground, rules)])
    link = act.league.url("bills", team.pk)
    act.describe(f"{season} upkeep for {team}: {gold(total) if total else 'nothing'}.", link)
    if total:
        notify(act.league, team.coach_id, Kind.BILL, f"act-{act.pk}", act.summary, link)


def lapse_unpaid_bills(act: Act, team: Team) -> None:
    """Part of starting a season. The caller holds the team's lock."""
    billed = team.changes.filter(act__kind="raise_bills").order_by("place").last()
    since = journal.rows(team, rosters.BOOK).filter(change__place__gt=billed.place if billed else 0)
    given_up = [row.effect for row in since].count(to_json(AssetChanged("rerolls", -1)))
    ground = grounds.ground_of(team)
    on_ground, on_roster = upkeep.season_start(ground, act.league.rules, given_up=given_up)
    # Written even when nothing lapses, so that a payment cannot be undone after its deadline.
    change = journal.begin_change(act, team)
    grounds.apply(change, on_ground)
    rosters.apply(change, on_roster)


def end_what_lapses(act: Act, team: Team) -> None:
    """For a team that retires, and so will miss the close. The caller holds its lock."""
    effects = upkeep.lapsing(grounds.ground_of(team), act.league.rules)
    grounds.apply(journal.begin_change(act, team), effects)
