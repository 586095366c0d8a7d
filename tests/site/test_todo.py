"""A to-do list asks only for what can be done."""

import pytest

from pbbl.competition.services.entries import retire_team
from pbbl.core.refusals import Refused
from pbbl.site import todo
from pbbl.teams.services.market import trade_asset
from stadiums.services.contingent import answer_offer
from stadiums.services.ideas import propose_idea
from stadiums.services.purchases import scrap_piece
from stadiums.services.upkeep import roll_for_bill
from tests.competition.test_closing import open_offer, pay_all
from tests.competition.test_the_off_season import a_death, page
from tests.stadiums.test_shop import grant, petition_for
from tests.support.cast import as_
from tests.support.values import MOAT, K


def tasks(team):
    coach = team.league.members.get(pk=team.coach_id)
    return " ".join(f"{each.text} {each.detail}" for each in todo.in_each_league([coach])[coach])


def inbox(cast):
    return " ".join(each.text for each in todo.for_the_inbox(cast.league)["tasks"])


def give_up_a_reroll(team):
    trade_asset(**as_(team.coach), team=team, asset="rerolls", buying=False)


@pytest.fixture
def worn_rerolls(cast):
    cast.match().finish()
    cast.set_rules(reroll_upkeep=True, tables=cast.league.rules.tables.but(reroll_bill_on=6))
    return cast


def test_the_bill_of_a_reroll_that_was_let_go_is_not_asked_for(worn_rerolls):
    cast = worn_rerolls
    cast.close_season()
    assert "2 bills to pay: 120k" in tasks(cast.orcs)
    give_up_a_reroll(cast.orcs)
    assert "1 bill to pay: 60k" in tasks(cast.orcs)
    assert page(cast, "bills", cast.orcs.pk).count("Pay 60k") == 1
    give_up_a_reroll(cast.orcs)
    assert "to pay" not in tasks(cast.orcs)


def test_no_roll_is_asked_for_what_is_gone(worn_rerolls):
    cast = worn_rerolls
    cast.buy(cast.orcs, "terracing")
    cast.set_rules(reroll_upkeep=False)
    cast.close_season()
    cast.start_season()
    cast.set_rules(reroll_upkeep=True, upkeep_dice="coaches")
    cast.close_season()
    assert "3 upkeep rolls" in tasks(cast.orcs)
    scrap_piece(**as_(cast.orcs.coach), team=cast.orcs, number=1)
    assert "2 upkeep rolls" in tasks(cast.orcs)
    give_up_a_reroll(cast.orcs)
    give_up_a_reroll(cast.orcs)
    assert "roll" not in tasks(cast.orcs)
    assert "Roll it here" not in page(cast, "bills", cast.orcs.pk)
    for bill in cast.orcs.bills.all():
        with pytest.raises(Refused, match=r"is gone|given that re-roll up"):
            roll_for_bill(**as_(cast.orcs.coach), bill=bill, total=None)


@pytest.mark.parametrize(
    "change",
    [
        lambda cast: cast.set_rules(withdrawn=("trees",)),
        lambda cast: cast.set_rules(prices={"trees": 5 * K}),
        lambda cast: cast.set_rules(stadiums=False),
    ],
)
def test_a_grant_that_cannot_be_used_is_not_listed(cast, change):
    grant(cast, cast.orcs, "trees", 10 * K)
    assert "Granted: Trees for 10k" in tasks(cast.orcs)
    change(cast)
    assert "Granted" not in tasks(cast.orcs)


def test_nor_is_a_grant_for_what_the_team_has_bought_at_a_lower_list_price(cast):
    grant(cast, cast.orcs, "trees", 10 * K)
    cast.set_rules(prices={"trees": 5 * K})
    cast.buy(cast.orcs, "trees")
    cast.set_rules(prices={})
    assert "Granted" not in tasks(cast.orcs)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda cast: cast.buy(cast.orcs, "trees"), "Already owned"),
        (lambda cast: retire_team(**as_(cast.orcs.coach), team=cast.orcs), "Orcs have retired"),
        (lambda cast: cast.set_rules(stadiums=False), "without the stadium rules"),
    ],
)
def test_no_ruling_is_asked_on_a_petition_that_could_not_be_granted(cast, change, why):
    cast.start_season()
    cast.close_season()
    petition = petition_for(cast.orcs, "trees")
    assert "Orcs ask for a lower price on Trees" in inbox(cast)
    change(cast)
    assert "lower price" not in inbox(cast)
    shown = page(cast, "petition", petition.pk)
    assert why in shown and ">Grant<" not in shown


def test_with_the_stadium_rules_off_no_bill_offer_or_idea_waits(cast):
    cast.buy(cast.orcs, "floodlights")
    propose_idea(**as_(cast.orcs.coach), team=cast.orcs, proposal=MOAT)
    a_death(cast)
    cast.close_season()
    cast.set_rules(stadiums=False)
    assert "bill" not in tasks(cast.orcs) and "offered" not in tasks(cast.orcs)
    assert "Moat" not in inbox(cast)
    with pytest.raises(Refused, match="without the stadium rules"):
        pay_all(cast.orcs)
    with pytest.raises(Refused, match="without the stadium rules"):
        answer_offer(**as_(cast.orcs.coach), offer=open_offer("graveyard"), accept=True)
    cast.set_rules(stadiums=True)
    assert "1 bill to pay" in tasks(cast.orcs) and "offered The Graveyard" in tasks(cast.orcs)
    assert "Moat" in inbox(cast)


def test_an_offer_states_its_deadline_wherever_it_is_shown(cast):
    cast.match().finish()
    cast.close_season()

    def everywhere(team):
        told = team.coach.notifications.filter(kind="offer").last().text
        return tasks(team), page(cast, "bills", team.pk), told

    first = open_offer("snotlings").team
    assert all("Answer before Season 2 starts" in each for each in everywhere(first))
    cast.start_season()
    heir = open_offer("snotlings").team
    assert all("Answer before their next match" in each for each in everywhere(heir))
    assert not first.coach.notifications.filter(kind="offer", is_read=False).exists()

    fixture = cast.season.fixtures.get()
    warning = f"{heir} lose the offer of Snotlings by playing"
    assert warning in page(cast, "match", fixture.pk, by=first.coach)
    assert warning in page(cast, "quick_report", fixture.pk, by=heir.coach)


def test_a_journeyman_is_offered_only_if_the_team_can_take_him_on(cast):
    cast.match().kick_off().hurt("home", 5, "dead").finish()
    cast.match().finish()
    assert "can keep a journeyman" in tasks(cast.orcs)
    cast.set_treasury(cast.orcs, 10 * K)
    assert "journeyman" not in tasks(cast.orcs)
