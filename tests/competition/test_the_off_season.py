import pytest

from pbbl.competition.services.closing import reopen_season
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.services.seasons import open_next_season
from pbbl.core.refusals import Refused
from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import PeriodicTask
from pbbl.leagues.periodic import run_due_tasks
from pbbl.rules.match.plays.casualty import Casualty
from stadiums.models import Bill, UpkeepRoll
from stadiums.services.contingent import answer_offer
from stadiums.services.purchases import pay_debt
from tests.competition.test_closing import open_offer, pay_all, usable
from tests.stadiums.test_shop import grant
from tests.support.cast import as_, client_for, ground
from tests.support.values import K


def page(cast, name, *arguments, by=None):
    return client_for(by or cast.commissioner).get(cast.url(name, *arguments)).text


def reopen(cast, number):
    reopen_season(**as_(cast.commissioner), season=cast.league.seasons.get(number=number))


def a_death(cast):
    return cast.match().kick_off().hurt("home", 5, "dead").finish()


@pytest.fixture
def second_season(cast):
    """The Orcs have a year-old Terracing, Floodlights, the Graveyard and a grant."""
    cast.buy(cast.orcs, "terracing", "floodlights")
    a_death(cast)
    cast.close_season()
    pay_all(cast.orcs)
    answer_offer(**as_(cast.orcs.coach), offer=open_offer("graveyard"), accept=True)
    cast.start_season()
    grant(cast, cast.orcs, "trees", 10 * K)
    return cast


def test_the_commissioner_sees_what_is_in_the_way_and_what_will_happen(second_season):
    cast = second_season
    cast.match().kick_off().hurt("away", 5, "dead").finish()
    game = cast.match()
    preview = page(cast, "close_season", 2)
    for words in (
        "Being played",
        "1 unplayed fixture",
        "Billed 14k of upkeep.",
        "Dice decide the bill for: Terracing.",
        "Ending: The Graveyard, the lower price on Trees.",
        "Offered The Graveyard, for 1 death suffered, the most.",
    ):
        assert words in preview
    assert ">Close Season 2</button>" not in preview
    game.kick_off().whistle()
    assert "Over, but not confirmed" in page(cast, "close_season", 2)


@pytest.mark.parametrize(("choice", "lost"), [("cancel", 0), ("forfeit", 2)])
def test_unplayed_fixtures_go_together_and_come_back_with_the_season(cast, choice, lost):
    cast.start_season(legs=2)
    boss = client_for(cast.commissioner)
    assert "2 fixtures unplayed" in boss.post(cast.url("close_season", 1)).text
    boss.post(cast.url("close_season", 1), {"unplayed": choice})
    run_ready_jobs()
    assert [row.lost for row in cast.table().values()] == [lost, lost]
    boss.post(cast.url("reopen_season", 1))
    assert [each.status for each in cast.season.fixtures.all()] == ["open", "open"]
    assert (cast.season.status, cast.table()["Orcs"].played, cast.findings()) == ("running", 0, [])


def test_reopening_puts_the_grounds_and_gold_back_and_closing_again_keeps_the_rolls(second_season):
    cast = second_season
    cast.match().kick_off().hurt("away", 5, "dead").finish()
    before = [(ground(team), team.treasury) for team in (cast.orcs, cast.humans)]

    def bills():
        return list(cast.season.bills.order_by("id").values_list("label", "working", "amount"))

    cast.close_season()
    first, rolls = bills(), list(UpkeepRoll.objects.values())
    pay_all(cast.orcs)
    answer_offer(**as_(cast.humans.coach), offer=open_offer("graveyard"), accept=True)
    open_next_season(**as_(cast.commissioner))
    draw_fixtures(**as_(cast.commissioner), season=cast.season, legs=1)
    assert "The draft of Season 3 is thrown away" in page(cast, "reopen_season", 2)

    for _ in range(3):
        reopen(cast, 2)
        for team, (built, gold) in zip((cast.orcs, cast.humans), before, strict=True):
            now = ground(team).but(next_number=built.next_number)
            assert (now, team.treasury) == (built, gold)
        assert (cast.season.number, bills(), open_offer("graveyard")) == (2, [], None)
        cast.close_season()
        assert (bills(), list(UpkeepRoll.objects.values())) == (first, rolls)
    assert (len(first), len(rolls), open_offer("graveyard").team) == (2, 1, cast.humans)
    assert cast.findings() == []


def test_what_was_bought_in_the_off_season_stays_and_is_no_younger_than_new(cast):
    cast.start_season()
    cast.close_season()
    cast.buy(cast.orcs, "floodlights")
    reopen(cast, 1)
    assert [piece.age for piece in ground(cast.orcs).pieces] == [0]
    assert "Season 1 is open again" in page(cast, "news")


def test_a_reroll_that_was_given_up_is_not_paid_for_or_lost_again_after_a_reopening(cast):
    cast.match().finish()
    cast.set_rules(reroll_upkeep=True, upkeep_dice="coaches")
    cast.close_season()
    coach = client_for(cast.orcs.coach)
    for bill, total in zip(cast.orcs.bills.order_by("id"), (1, 6), strict=True):
        coach.post(cast.url("roll_for_bill", cast.orcs.pk, bill.pk), {"total": total})
    coach.post(cast.url("trade", cast.orcs.pk, "rerolls"), {"give_up": ""})
    with pytest.raises(Refused, match="given that re-roll up"):
        pay_all(cast.orcs)
    reopen(cast, 1)
    cast.close_season()
    cast.start_season()
    assert cast.orcs.rerolls == 1


def test_the_preview_says_when_an_offer_hangs_on_the_unplayed_fixtures(cast):
    cast.start_season(legs=2)
    cast.match().finish()
    assert "the lowest, if the unplayed fixtures are forfeited." in page(cast, "close_season", 1)


def test_a_season_stays_closed_once_the_next_has_started(second_season):
    with pytest.raises(Refused, match="Season 2 has started"):
        reopen(second_season, 1)


def test_a_coach_types_his_own_dice_and_the_close_does_not_wait(second_season):
    cast = second_season
    cast.set_rules(upkeep_dice="coaches")
    cast.close_season()
    bill, coach = cast.season.bills.get(label="Terracing"), client_for(cast.orcs.coach)
    assert (cast.season.status, bill.amount, UpkeepRoll.objects.count()) == ("closed", 0, 0)
    assert "1 upkeep roll to make" in page(cast, "league", by=cast.orcs.coach)
    assert "Roll 2D6 for Terracing" in page(cast, "bills", cast.orcs.pk)

    def roll(total):
        url = cast.url("roll_for_bill", cast.orcs.pk, bill.pk)
        return coach.post(url, {"total": total}, follow=True).text

    assert "comes to 2 to 12, not 13" in roll(13)
    cast.set_rules(prices={"terracing": 500 * K})  # Too late for this bill.
    assert "2D6 of 4 − age 1 = 3: 20% of 100k (from the table)" in roll(4)
    assert "has been made" in roll(12)
    assert [debt.amount for debt in ground(cast.orcs).debts] == [14 * K, 20 * K]

    cast.set_rules(prices={})
    reopen(cast, 2)
    cast.close_season()
    assert (cast.season.bills.get(label="Terracing").amount, cast.findings()) == (20 * K, [])


def test_the_start_is_previewed_and_makes_the_rolls_that_were_left(second_season):
    cast = second_season
    tables = cast.league.rules.tables
    cast.set_rules(upkeep_dice="coaches", reroll_upkeep=True, tables=tables.but(reroll_bill_on=6))
    cast.match().finish()
    cast.close_season()
    assert "At stake:" in page(cast, "bills", cast.orcs.pk)
    open_next_season(**as_(cast.commissioner))
    draw_fixtures(**as_(cast.commissioner), season=cast.season, legs=1)
    preview = page(cast, "manage_season")
    assert "Floodlights: into disrepair, with 14k unpaid." in preview
    assert "Re-roll 2: the dice are rolled here" in preview
    assert "The offer of Snotlings is unanswered, so it passes to" in preview
    cast.start_season()
    assert (cast.orcs.rerolls, Bill.objects.filter(unrolled__isnull=False).count()) == (0, 0)
    assert "floodlights" not in usable(cast, cast.orcs) and cast.findings() == []


def test_a_periodic_job_keeps_the_race_on_the_site(cast):
    cast.start_season(legs=2)
    run_due_tasks()
    a_death(cast)
    assert "The race for" not in page(cast, "table")
    PeriodicTask.objects.all().delete()
    run_due_tasks()
    race = client_for(None).get(cast.url("league")).context["contingent_leaders"]()
    [(team, graveyard)], snotlings = (contenders for _, _, contenders in race)
    assert (team, graveyard.figure) == (cast.orcs, "1 death")
    assert [each.note for _, each in snotlings] == ["Must play 1 more to count."] * 2
    assert "The race for The Graveyard" in page(cast, "table")


def test_a_correction_that_would_change_an_offer_tells_the_commissioner(cast):
    game = a_death(cast)
    cast.close_season()
    game.open_draft(cast.commissioner)
    for number in (3, 4):
        game.log(Casualty("away", game.player("away", number), "crowd", "", ("dead",)))
    game.answer_the_rest().correct()
    difference = "The Graveyard of Season 1 would now be offered to Humans, not Orcs."
    for route in (["notifications"], ["reopen_season", 1], ["log"]):
        assert difference in page(cast, *route)
    assert open_offer("graveyard").team == cast.orcs


def test_the_review_has_the_champion_awards_records_and_every_bill(second_season):
    cast = second_season
    cast.win(cast.fixture(), cast.humans)
    assert client_for(None).get(cast.url("season_review", 2)).url == cast.url("season", 2)
    cast.close_season()
    response = client_for(None).get(cast.url("season_review", 2))
    [won] = response.context["won"]()
    assert (won.champion, won.runner_up) == (cast.humans, cast.orcs)
    assert {"Top scorer", "Biggest win"} <= {
        each.title for each in response.context["awards"]() + response.context["records"]()
    }
    assert "Bloodiest match" not in response.text and "Bloodiest" in page(cast, "season_review", 1)
    roll = UpkeepRoll.objects.get().roll
    assert f"2D6 of {roll['total']} − age 1" in response.text
    assert "({} and {}, rolled here)".format(*roll["faces"]) in response.text


def told(team):
    return [(each.text, each.is_read) for each in team.coach.notifications.filter(kind="bill")]


def test_a_coach_hears_of_a_refund_and_of_what_an_unpaid_bill_cost_him(cast):
    cast.set_rules(reroll_upkeep=False)
    cast.buy(cast.orcs, "floodlights")
    cast.start_season()
    cast.close_season()
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    reopen_season(**as_(cast.commissioner), season=cast.season)
    assert told(cast.orcs) == [("Season 1 is open again, so Orcs get 7k back.", False)]
    cast.close_season()
    assert "Orcs play next when" in page(cast, "league", by=cast.orcs.coach)
    cast.start_season()
    loss = "The season has started for Orcs. Floodlights: into disrepair, with 7k unpaid."
    assert (loss, False) in told(cast.orcs)
    assert told(cast.humans) == []


def test_the_next_season_swaps_the_grounds(cast):
    hosts = []
    for _ in range(3):
        cast.start_season()
        hosts.append(cast.season.fixtures.get().home.name)
        cast.close_season()
    assert hosts == ["Orcs", "Humans", "Orcs"]


def test_an_unconfirmed_result_is_not_called_live_and_is_listed_once(cast):
    own = cast.add_team("Bosses", coach=cast.commissioner)
    game = cast.match(cast.orcs, own).kick_off().whistle().answer_the_rest()
    game.confirm(game.coach)
    front = page(cast, "league")
    assert "To confirm" in front and "score live" not in front
    assert "waits for your confirmation" in front and "is over, but" not in front
