import pytest

from pbbl.competition.services.closing import close_season
from pbbl.competition.services.draw import draw_fixtures
from pbbl.competition.standings import standings
from pbbl.core.refusals import Refused
from pbbl.rules.stadiums.ground import ground_status
from stadiums.models import Bill, ContingentOffer
from stadiums.services.contingent import answer_offer
from stadiums.services.purchases import pay_debt
from tests.stadiums.test_shop import grant
from tests.support.cast import as_, client_for, ground
from tests.support.values import K


def usable(cast, team):
    return [each.upgrade.key for each in ground_status(ground(team), cast.league.rules).usable]


def pay_all(team):
    for debt in ground(team).debts:
        pay_debt(**as_(team.coach), team=team, debt_id=debt.id)


def test_a_draft_of_the_fixtures_is_not_public_or_playable(cast):
    draw_fixtures(**as_(cast.commissioner), season=cast.season, legs=2)
    fixture, coach = cast.season.fixtures.first(), client_for(cast.orcs.coach)
    assert cast.season.fixtures.count() == 2
    assert coach.get(cast.url("match", fixture.pk)).status_code == 404
    assert coach.post(cast.url("start_match", fixture.pk)).status_code == 404


def test_live_and_unplayed_matches_stand_in_the_way(cast):
    game = cast.match()
    with pytest.raises(Refused, match="still being played"):
        cast.close_season()
    game.finish()
    with pytest.raises(Refused, match="1 fixture unplayed"):
        close_season(**as_(cast.commissioner), season=cast.season)


def test_teams_are_frozen_while_the_season_closes(cast):
    cast.start_season()
    close_season(**as_(cast.commissioner), season=cast.season, unplayed="cancel")
    with pytest.raises(Refused, match="season is closing"):
        cast.buy(cast.orcs, "trees")


def test_a_close_bills_ages_and_lapses(cast):
    cast.buy(cast.orcs, "dugout-facilities", "terracing")
    grant(cast, cast.orcs, "trees", 0)
    cast.start_season()
    cast.close_season()
    assert [(bill.label, bill.amount) for bill in Bill.objects.all()] == [
        ("Dugout Facilities", 16 * K)
    ]
    assert ([piece.age for piece in ground(cast.orcs).pieces], ground(cast.orcs).grants) == (
        [1, 1],
        (),
    )
    pay_all(cast.orcs)
    assert cast.orcs.treasury == 54 * K

    cast.start_season()
    cast.close_season()
    dugout, terracing = cast.season.bills.order_by("id")
    assert dugout.amount == 32 * K
    assert f"2D6 of {sum(cast.orcs.upkeep_rolls.get().roll['faces'])} − age 1" in terracing.working
    assert cast.findings() == []


def test_an_unpaid_bill_is_disrepair_from_the_next_start_until_it_is_paid(cast):
    cast.buy(cast.orcs, "floodlights")
    cast.start_season()
    cast.close_season()
    assert usable(cast, cast.orcs) == ["floodlights"]
    cast.start_season()
    assert usable(cast, cast.orcs) == []
    cast.close_season()
    assert Bill.objects.count() == 1
    pay_all(cast.orcs)
    assert usable(cast, cast.orcs) == ["floodlights"]


def test_an_unpaid_reroll_is_lost(cast):
    cast.set_rules(reroll_upkeep=True, tables=cast.league.rules.tables.but(reroll_bill_on=6))
    cast.start_season()
    cast.close_season()
    pay_all(cast.orcs)
    cast.start_season()
    assert (cast.orcs.rerolls, cast.orcs.treasury) == (2, 210 * K)
    assert (cast.humans.rerolls, ground(cast.humans).debts) == (0, ())


def open_offer(upgrade):
    return ContingentOffer.objects.filter(upgrade=upgrade, status="open").first()


def test_offers_are_made_passed_on_and_last_one_season(cast):
    game = cast.match().kick_off()
    game.score("away")
    game.hurt("away", 5, "dead")
    game.finish()
    cast.close_season()

    # One match, so the gates tie, and the lower team is asked first.
    assert (open_offer("graveyard").team, open_offer("snotlings").team) == (cast.humans, cast.orcs)
    answer_offer(**as_(cast.orcs.coach), offer=open_offer("snotlings"), accept=False)
    answer_offer(**as_(cast.humans.coach), offer=open_offer("snotlings"), accept=True)
    cast.start_season()
    assert (usable(cast, cast.humans), open_offer("graveyard")) == (["snotlings"], None)
    cast.close_season()
    assert (usable(cast, cast.humans), Bill.objects.count(), cast.findings()) == ([], 0, [])


def test_an_offer_passed_on_at_the_start_stands_until_that_teams_first_match(cast):
    cast.match().finish()
    cast.close_season()
    first = open_offer("snotlings").team
    cast.start_season()
    assert open_offer("snotlings").team != first
    game = cast.match()
    assert open_offer("snotlings")  # The match may yet be called off.
    game.finish()
    assert open_offer("snotlings") is None


def test_a_closed_season_keeps_its_table(cast):
    cast.match().finish()
    cast.close_season()
    cast.set_rules(draw_points=2)
    assert [row.points for row, _ in standings(cast.season, cast.league.rules)] == [1, 1]


def test_no_price_is_granted_while_the_close_would_take_it_away(cast):
    cast.start_season()
    close_season(**as_(cast.commissioner), season=cast.season, unplayed="cancel")
    with pytest.raises(Refused, match="season is closing"):
        grant(cast, cast.orcs, "trees", 0)


def test_letting_a_billed_reroll_go_does_not_lose_a_second(cast):
    cast.match().finish()
    cast.set_rules(reroll_upkeep=True, tables=cast.league.rules.tables.but(reroll_bill_on=6))
    cast.close_season()
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    client_for(cast.orcs.coach).post(cast.url("trade", cast.orcs.pk, "rerolls"), {"give_up": ""})
    client_for(cast.orcs.coach).post(cast.url("trade", cast.orcs.pk, "rerolls"))
    cast.start_season()
    assert cast.orcs.rerolls == 2


def test_retiring_dodges_no_deadline(cast):
    cast.add_team("Elves", "elf")
    cast.buy(cast.orcs, "trees")
    cast.start_season()
    cast.close_season()
    grant(cast, cast.orcs, "stumps", 0)
    client_for(cast.orcs.coach).post(cast.url("retire_team", cast.orcs.pk))
    cast.start_season()
    client_for(cast.commissioner).post(cast.url("recall_team", cast.orcs.pk))
    assert (usable(cast, cast.orcs), ground(cast.orcs).grants) == ([], ())
