"""What the end of one season and the start of the next do to a ground."""

from pbbl.core.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import fresh, once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify
from pbbl.rules.dice import Roll
from pbbl.rules.money import gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upkeep
from pbbl.rules.stadiums.dues import Dues, loss_at_the_start
from pbbl.rules.stadiums.effects import GroundEffect, Owed
from pbbl.rules.stadiums.ground import ground_status
from pbbl.rules.values import from_json, to_json
from pbbl.rules.words import counted
from pbbl.teams import journal, rosters
from pbbl.teams.models import Team
from pbbl.teams.permissions import team_to_change
from stadiums import grounds
from stadiums.dues import dues_of, rerolls_given_up
from stadiums.models import Bill


@once_per_key("raise_bills")
def raise_bills(act: Act, *, season: Season, team: Team, bonus: int = 0) -> None:
    """Bills a team. `bonus` is what the league's own rules add to its upkeep rolls."""
    require_league(act, team.league_id)
    team = fresh(team)
    rules = from_json(Rules, season.final_rules)
    ground = grounds.ground_of(team)
    rolled = dict(team.upkeep_rolls.filter(season=season).values_list("subject", "roll"))
    final = set(team.bills.filter(season=season).values_list("subject", flat=True))
    bills: list[Bill] = []
    debts: list[GroundEffect] = []
    for faced in upkeep.liabilities(ground, team.rerolls, team.race.reroll_cost, rules):
        if faced.subject in final:
            continue
        bill = team.bills.create(
            season=season,
            subject=faced.subject,
            label=faced.label,
            unrolled=to_json(faced.but(bonus=bonus) if faced.dice else faced),
        )
        if faced.subject in rolled:
            debts += _charge(bill, from_json(Roll, rolled[faced.subject]))
        elif faced.dice is None:
            debts += _charge(bill, None)
        elif rules.upkeep_dice == "site":
            debts += _roll_for(bill)
        bills.append(bill)
    grounds.apply(journal.begin_change(act, team), [*debts, *upkeep.season_end(ground, rules)])

    total = sum(bill.amount for bill in bills)
    waiting = sum(bool(b.unrolled) for b in bills)
    owed = []
    if total:
        owed.append(gold(total))
    if waiting:
        owed.append(f"{counted(waiting, 'roll')} to make")
    link = act.league.url("bills", team.pk)
    act.describe(f"{season} upkeep for {team}: {', and '.join(owed) or 'nothing'}.", link)
    if owed:
        notify(
            act.league,
            member_id=team.coach_id,
            kind=Kind.BILL,
            subject=f"upkeep-{act.pk}-",
            text=act.summary,
            link=link,
        )


@once_per_key("roll_for_bill", returns=Bill)
def roll_for_bill(act: Act, *, bill: Bill, total: int | None) -> Bill:
    """Records the roll that a bill waits for. With no `total`, the site rolls the dice."""
    team = team_to_change(act, bill.team)
    bill = fresh(bill)
    if bill.dice is None:
        raise Refused(f"The roll for {bill.label} has been made. {bill.working}.")
    if obstacle := dues_of(team, act.league.rules).obstacle_to_rolling(bill.liability):
        raise Refused(obstacle)
    if total is not None and total not in bill.dice.totals:
        raise Refused(f"A {bill.dice} comes to {bill.dice.span}, not {total}.")
    debts = _roll_for(bill, None if total is None else Roll(total))
    grounds.apply(journal.begin_change(act, team), debts)
    summary = f"{team} rolled for {bill.label}. {bill.working}."
    act.describe(summary, act.league.url("bills", team.pk))
    return bill


def _roll_for(bill: Bill, typed: Roll | None = None) -> list[GroundEffect]:
    assert bill.dice
    roll = typed or dice.roll(bill.dice)
    bill.team.upkeep_rolls.create(season=bill.season, subject=bill.subject, roll=to_json(roll))
    return _charge(bill, roll)


def _charge(bill: Bill, roll: Roll | None) -> list[GroundEffect]:
    faced = bill.liability
    rules = from_json(Rules, bill.season.final_rules or bill.season.league.stored_rules)
    charge = faced.charge(rules.upkeep, rules.tables, roll.total if roll else 0)
    bill.working = charge.working + (f" ({roll.with_faces})" if roll else "")
    bill.amount = charge.amount
    bill.unrolled = None
    bill.save()
    return [Owed(faced.debt(bill.debt_id, bill.amount))] if bill.amount else []


def lapse_unpaid_bills(act: Act, team: Team) -> None:
    """Rolls a team's unrolled bills as a season starts, and applies the cost of not paying."""
    rules = act.league.rules
    given_up = rerolls_given_up([team.pk])[team.pk]
    # Written even when nothing lapses, so that a payment cannot be undone after its deadline.
    change = journal.begin_change(act, team)
    for bill in team.bills.filter(unrolled__isnull=False).order_by("id"):
        grounds.apply(change, _roll_for(bill))
    dues = Dues(grounds.ground_of(team), rules, rerolls_given_up=given_up)
    on_ground, on_roster = dues.at_season_start()
    grounds.apply(change, on_ground)
    rosters.apply(change, on_roster)
    if dues.lapsing:
        status = ground_status(dues.ground, rules)
        losses = " ".join(loss_at_the_start(debt, status) for debt in dues.lapsing)
        tell_the_coach(act, team, f"The season has started for {team}. {losses}")


def tell_the_coach(act: Act, team: Team, text: str) -> None:
    link = act.league.url("bills", team.pk)
    notify(
        act.league,
        member_id=team.coach_id,
        kind=Kind.BILL,
        subject=f"bills-{act.pk}-{team.pk}",
        text=text,
        link=link,
    )


def end_what_lapses(act: Act, team: Team) -> None:
    """Ends what the close would end, for a team that retires and so will miss it."""
    effects = upkeep.retirement(grounds.ground_of(team), act.league.rules)
    grounds.apply(journal.begin_change(act, team), effects)
