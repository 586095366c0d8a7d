"""Reopening a season is the inverse of closing it."""

import pytest

from pbbl.competition.services.entries import recall_team, retire_team
from pbbl.core.refusals import Refused
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.teams.services.market import trade_asset
from pbbl.teams.services.overrides import override_asset
from stadiums.dues import dues_of
from stadiums.services.contingent import answer_offer
from stadiums.services.purchases import buy_upgrade, pay_debt, scrap_piece, set_necromancer
from stadiums.services.upkeep import roll_for_bill
from tests.competition.test_closing import open_offer, pay_all
from tests.competition.test_the_off_season import a_death, page, reopen
from tests.stadiums.test_shop import grant
from tests.support import servers
from tests.support.cast import as_, ground
from tests.support.off_season import check_that_reopening_changes_nothing
from tests.support.values import K


def reopen_and_close(cast):
    reopen(cast, cast.season.number)
    cast.close_season()


def bills(cast):
    rows = cast.season.bills.filter(team=cast.orcs, amount__gt=0)
    return sorted(rows.values_list("label", "amount"))


def ages(team):
    return {piece.upgrade: piece.age for piece in ground(team).pieces}


@pytest.fixture
def old_ground(cast):
    """In its second season, with coaches rolling their own upkeep."""
    cast.set_treasury(cast.orcs, 2_000 * K)
    cast.buy(cast.orcs, "terracing", "grandstand", "capacity-expansion")
    cast.start_season()
    cast.close_season()
    cast.start_season()
    cast.set_rules(upkeep_dice="coaches")
    return cast


def roll_all(team, total):
    for bill in team.bills.filter(unrolled__isnull=False):
        roll_for_bill(**as_(team.coach), bill=bill, total=total)


def test_a_stadium_built_from_new_stands_has_no_roll_and_is_then_a_year_old(cast):
    cast.set_treasury(cast.orcs, 2_000 * K)
    cast.buy(cast.orcs, "terracing", "grandstand")
    cast.start_season()
    cast.close_season()
    cast.buy(cast.orcs, "stadium")
    reopen_and_close(cast)
    assert (cast.season.bills.count(), ages(cast.orcs)) == (0, {"stadium": 1})


def test_the_bills_of_absorbed_stands_stay_paid_and_the_stadium_gets_none(old_ground):
    cast = old_ground
    cast.close_season()
    roll_all(cast.orcs, 4)
    pay_all(cast.orcs)
    cast.buy(cast.orcs, "stadium")
    first, gold = bills(cast), cast.orcs.treasury
    for _ in range(2):
        reopen_and_close(cast)
        pay_all(cast.orcs)
        assert (bills(cast), cast.orcs.treasury, ages(cast.orcs)["stadium"]) == (first, gold, 2)
    assert cast.findings() == []


def test_a_piece_that_was_in_disrepair_all_season_is_not_billed_for_being_repaired(cast):
    cast.buy(cast.orcs, "floodlights")
    cast.start_season()
    cast.close_season()
    cast.start_season()
    cast.close_season()
    pay_all(cast.orcs)
    reopen(cast, 2)
    assert "Billed" not in page(cast, "close_season", 2)
    cast.close_season()
    assert (bills(cast), ground(cast.orcs).debts) == ([], ())
    assert "not liable when the season first closed" in page(cast, "bills", cast.orcs.pk)
    cast.start_season()
    cast.close_season()
    assert bills(cast) == [("Floodlights", 21 * K)]


def test_a_paid_bill_is_not_refunded_for_a_piece_that_was_then_scrapped(cast):
    cast.buy(cast.orcs, "floodlights")
    cast.start_season()
    cast.close_season()
    pay_all(cast.orcs)
    scrap_piece(**as_(cast.orcs.coach), team=cast.orcs, number=1)
    gold = cast.orcs.treasury
    reopen_and_close(cast)
    assert (cast.orcs.treasury, bills(cast)) == (gold, [("Floodlights", 7 * K)])


@pytest.mark.parametrize("is_new", [False, True])
def test_a_grant_of_the_off_season_lasts_through_the_next_season(cast, is_new):
    cast.start_season()
    cast.close_season()
    team = cast.add_team("Newcomers") if is_new else cast.orcs
    grant(cast, team, "trees", 10 * K)
    for _ in range(2):
        reopen(cast, 1)
        assert "lapses when Season 2 closes" in page(cast, "league", by=team.coach)
        assert "the lower price on Trees" not in page(cast, "close_season", 1)
        cast.close_season()
    cast.start_season()
    assert [each.upgrade for each in ground(team).grants] == ["trees"]
    cast.close_season()
    assert (ground(team).grants, cast.findings()) == ((), [])


def test_a_new_necromancer_is_refunded_when_his_graveyard_is_taken_back(cast):
    a_death(cast)
    cast.close_season()
    gold, coach = cast.orcs.treasury, cast.orcs.coach
    answer_offer(**as_(coach), offer=open_offer("graveyard"), accept=True)
    for employed in (False, True):
        set_necromancer(**as_(coach), team=cast.orcs, employed=employed)
    assert cast.orcs.treasury == gold - 50 * K
    for _ in range(2):
        reopen(cast, 1)
        assert (cast.orcs.treasury, ground(cast.orcs).pieces, cast.findings()) == (gold, (), [])
        cast.close_season()


def test_a_coach_has_one_notification_of_each_bill_and_offer(cast):
    cast.buy(cast.orcs, "floodlights")
    a_death(cast)
    cast.close_season()
    coach = cast.orcs.coach
    first = sorted(coach.notifications.filter(kind__in=["bill", "offer"]).values_list("text"))
    unread = coach.unread
    reopen(cast, 1)
    assert not coach.notifications.filter(kind__in=["bill", "offer"]).exists()
    cast.close_season()
    again = sorted(coach.notifications.filter(kind__in=["bill", "offer"]).values_list("text"))
    assert (again, cast.orcs.coach.unread) == (first, unread) and len(first) >= 2


@pytest.mark.parametrize(
    "order",
    [
        {"upgrade": "stadium"},
        {"upgrade": "grandstand", "convert": 1},
        {"upgrade": "capacity-expansion"},
    ],
)
def test_nothing_is_built_on_a_piece_until_its_upkeep_is_rolled_and_paid(old_ground, order):
    cast = old_ground
    cast.close_season()
    shop = page(cast, "shop_item", cast.orcs.pk, "stadium")
    assert "First roll for the upkeep of the Terracing and Grandstand" in shop
    with pytest.raises(Refused, match="First roll for the upkeep"):
        buy_upgrade(**as_(cast.orcs.coach), team=cast.orcs, **order)
    roll_all(cast.orcs, 2)
    with pytest.raises(Refused, match="First pay what is owed"):
        buy_upgrade(**as_(cast.orcs.coach), team=cast.orcs, **order)
    pay_all(cast.orcs)
    gold = cast.orcs.treasury
    buy_upgrade(**as_(cast.orcs.coach), team=cast.orcs, **order)
    assert cast.orcs.treasury < gold


@pytest.mark.parametrize("is_back_before_the_close", [False, True])
def test_a_team_that_retired_in_the_off_season_is_billed_and_aged_once(
    cast, is_back_before_the_close
):
    cast.buy(cast.orcs, "floodlights")
    a_death(cast)
    cast.close_season()
    retire_team(**as_(cast.orcs.coach), team=cast.orcs)
    reopen(cast, 1)
    if is_back_before_the_close:
        recall_team(**as_(cast.commissioner), team=cast.orcs)
    cast.close_season()
    assert (ages(cast.orcs), bills(cast)) == ({"floodlights": 1}, [("Floodlights", 7 * K)])
    assert [debt.kind for debt in ground(cast.orcs).debts] == ["upkeep"]
    assert bool(open_offer("graveyard")) == is_back_before_the_close


@pytest.mark.parametrize("seed", range(12))
def test_closing_again_after_any_off_season_agrees_with_closing_once(db, seed):
    check_that_reopening_changes_nothing(seed, run_ready_jobs)


WITH_A_WORKER = """
from tests.support.off_season import check_that_reopening_changes_nothing, wait_for_the_worker
for seed in range(100, 103):
    check_that_reopening_changes_nothing(seed, wait_for_the_worker)
"""


def test_it_agrees_on_postgresql_with_a_worker(tmp_path, postgres_url, redis_url):
    site = servers.site_environment(tmp_path, DATABASE_URL=postgres_url, REDIS_URL=redis_url)
    servers.pbbl(site, "migrate")
    with servers.worker(site):
        servers.pbbl(site, "shell", "-c", WITH_A_WORKER)
    assert "Clean: 3 leagues" in servers.pbbl(site, "audit")


@pytest.fixture
def two_reroll_bills(cast):
    cast.set_rules(reroll_upkeep=True, tables=cast.league.rules.tables.but(reroll_bill_on=6))
    cast.match().kick_off().finish()
    cast.close_season()
    assert rerolls_to_pay_for(cast) == 2
    return cast


def rerolls_to_pay_for(cast):
    return len(dues_of(cast.orcs, cast.league.rules).to_pay)


def test_a_reroll_given_up_after_a_reopening_waives_no_other(two_reroll_bills):
    cast = two_reroll_bills
    reopen(cast, 1)
    trade_asset(**as_(cast.orcs.coach), team=cast.orcs, asset="rerolls", buying=False)
    cast.close_season()
    assert (cast.orcs.rerolls, rerolls_to_pay_for(cast)) == (1, 1)


def test_a_reroll_that_lapsed_at_a_recall_waives_no_later_bill(two_reroll_bills):
    cast = two_reroll_bills
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    retire_team(**as_(cast.orcs.coach), team=cast.orcs)
    cast.add_team("Elves")
    cast.start_season()
    recall_team(**as_(cast.commissioner), team=cast.orcs)
    cast.close_season()
    assert (cast.orcs.rerolls, rerolls_to_pay_for(cast)) == (1, 1)


def test_rerolls_that_a_ruling_takes_away_are_not_billed(two_reroll_bills):
    cast = two_reroll_bills
    override_asset(**as_(cast.commissioner), team=cast.orcs, asset="rerolls", count=0, reason="x")
    assert rerolls_to_pay_for(cast) == 0
