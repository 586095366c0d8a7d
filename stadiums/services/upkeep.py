"""What the end of one season and the start of the next do to a ground."""

from collections import Counter
from collections.abc import Sequence

from pbbl.accounts.refusals import Refused
from pbbl.leagues import dice
from pbbl.leagues.acts import locked, once_per_key, require_league
from pbbl.leagues.models import Act, Season
from pbbl.press.notifications import Kind, notify, take_back
from pbbl.rules.dice import Roll
from pbbl.rules.money import Item, gold
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import upkeep
from pbbl.rules.stadiums.effects import DebtEnded, GroundEffect, Owed, fold
from pbbl.rules.stadiums.ground import Ground, survey
from pbbl.rules.teams.effects import AssetChanged
from pbbl.rules.values import from_json, to_json
from pbbl.rules.words import counted
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.locks import lock_for
from pbbl.teams.models import Change, Team
from stadiums import grounds
from stadiums.models import Bill


@once_per_key("raise_bills")
def raise_bills(act: Act, *, season: Season, team: Team) -> None:
    require_league(act, team.league_id)
    team, rules = locked(team), from_json(Rules, season.final_rules)
    ground = grounds.ground_of(team)
    rolled = dict(team.upkeep_rolls.filter(season=season).values_list("subject", "roll"))
    bills: list[Bill] = []
    debts: list[GroundEffect] = []
    for faced in upkeep.liabilities(ground, team.rerolls, team.race.reroll_cost, rules):
        bill = team.bills.create(
            season=season, subject=faced.subject, label=faced.label, unrolled=to_json(faced)
        )
        if faced.subject in rolled:
            debts += _charge(bill, from_json(Roll, rolled[faced.subject]))
        elif faced.dice is None:
            debts += _charge(bill, None)
        elif rules.upkeep_dice == "site":
            debts += _roll_for(bill)
        bills.append(bill)
    grounds.apply(journal.begin_change(act, team), [*debts, *upkeep.season_end(ground, rules)])

    total, waiting = sum(bill.amount for bill in bills), sum(bool(b.unrolled) for b in bills)
    owed = [gold(total)] * bool(total) + [f"{counted(waiting, 'roll')} to make"] * bool(waiting)
    link = act.league.url("bills", team.pk)
    act.describe(f"{season} upkeep for {team}: {', and '.join(owed) or 'nothing'}.", link)
    if owed:
        notify(act.league, team.coach_id, Kind.BILL, f"upkeep-{act.pk}-", act.summary, link)


@once_per_key("roll_for_bill", returns=Bill)
def roll_for_bill(act: Act, *, bill: Bill, total: int | None) -> Bill:
    """With no total, the dice are rolled here."""
    team = lock_for(act, bill.team)
    bill = locked(bill)
    if bill.dice is None:
        raise Refused(f"The roll for {bill.label} has been made. {bill.working}.")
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
    faced, rules = bill.liability, from_json(Rules, bill.season.final_rules)
    charge = faced.charge(rules, roll.total if roll else 0)
    bill.working = charge.working + (f" ({roll.with_faces})" if roll else "")
    bill.amount, bill.unrolled = charge.amount, None
    bill.save()
    return [Owed(faced.debt(bill.debt_id, bill.amount))] if bill.amount else []


def rerolls_given_up(teams: Sequence[int]) -> Counter[int]:
    """Since the first bills of this off-season, which a reopening may have raised again."""
    marks = Change.objects.filter(team__in=teams, act__kind__in=["start_season", "raise_bills"])
    billed: dict[int, int] = {}
    for team, kind, place in marks.order_by("place").values_list("team", "act__kind", "place"):
        if kind == "start_season":
            billed.pop(team, None)
        else:
            billed.setdefault(team, place)
    rows = journal.in_force(rosters.BOOK).filter(
        change__team__in=billed, effect=to_json(AssetChanged("rerolls", -1))
    )
    places = rows.values_list("change__team", "change__place")
    return Counter(team for team, place in places if place > billed[team])


def lapse_unpaid_bills(act: Act, team: Team) -> None:
    """Part of starting a season. The caller holds the team's lock."""
    given_up = rerolls_given_up([team.pk])[team.pk]
    # Written even when nothing lapses, so that a payment cannot be undone after its deadline.
    change = journal.begin_change(act, team)
    for bill in team.bills.filter(unrolled__isnull=False).order_by("id"):
        grounds.apply(change, _roll_for(bill))
    ground = grounds.ground_of(team)
    on_ground, on_roster = upkeep.season_start(ground, act.league.rules, given_up=given_up)
    grounds.apply(change, on_ground)
    rosters.apply(change, on_roster)
    if act.league.rules.stadiums and (lapsed := upkeep.lapsing_debts(ground, given_up=given_up)):
        surveyed = survey(ground, act.league.rules)
        losses = " ".join(upkeep.loss_at_the_start(debt, surveyed) for debt in lapsed)
        _tell_the_coach(act, team, f"The season has started for {team}. {losses}")


def _tell_the_coach(act: Act, team: Team, text: str) -> None:
    link = act.league.url("bills", team.pk)
    notify(act.league, team.coach_id, Kind.BILL, f"bills-{act.pk}-{team.pk}", text, link)


def take_back_bills(act: Act, season: Season, team: Team, closing: Act) -> None:
    """Part of reopening a season. The rolls stay. The caller holds the team's lock."""
    billed = team.changes.filter(act__kind="raise_bills").order_by("place").last()
    if billed is None or billed.act_id < closing.pk:
        return
    book = journal.rows(team, grounds.BOOK).values_list("effect", flat=True)
    before, since = (
        from_json(list[GroundEffect], list(rows))
        for rows in (
            book.filter(change__place__lt=billed.place),
            book.filter(change__place__gte=billed.place),
        )
    )
    paid = {each.debt for each in since if isinstance(each, DebtEnded) and each.paid}
    bills = {bill.debt_id: bill for bill in team.bills.filter(season=season).order_by("id")}
    change = journal.begin_change(act, team)
    refunds = [Item(f"Refund: {bill}", bill.amount) for key, bill in bills.items() if key in paid]
    ledger.post(change, refunds)
    take_back([team.coach_id], f"upkeep-{billed.act_id}-")
    if refunded := sum(each.amount for each in refunds):
        _tell_the_coach(act, team, f"{season} is open again, so {team} get {gold(refunded)} back.")
    then, now = fold(Ground(), before), grounds.ground_of(team)
    grounds.apply(change, [upkeep.season_reopened(then, now, tuple(bills), act.league.rules)])
    team.bills.filter(season=season).delete()
    if team.is_retired:
        end_what_lapses(act, team)


def end_what_lapses(act: Act, team: Team) -> None:
    """For a team that retires, and so will miss the close. The caller holds its lock."""
    effects = upkeep.lapsing(grounds.ground_of(team), act.league.rules)
    grounds.apply(journal.begin_change(act, team), effects)
