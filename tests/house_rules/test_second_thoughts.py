"""What happens when a rule, a price or a bounty meets a stale page, an undo or a later change."""

import pytest
from django.utils.html import escape

from pbbl.competition.services.closing import reopen_season
from pbbl.core.refusals import Refused
from pbbl.house_rules.services import catalogue
from pbbl.house_rules.services.bounties import stake_bounty
from pbbl.house_rules.services.catalogue import bring_players_up_to_date
from pbbl.house_rules.services.changing import rules_with_pack
from pbbl.rules.house.changes import changes
from pbbl.rules.house.examples import examples_for
from pbbl.rules.house.packs.writing import pack_of
from pbbl.rules.house.rule import Effect, HouseRule
from pbbl.rules.match.events import UNKNOWN
from pbbl.rules.match.plays.casualty import Casualty
from pbbl.rules.money import K
from pbbl.rules.teams.draft import Pick
from pbbl.site.undo import undo_change
from pbbl.teams import journal
from pbbl.teams.services.market import hire_player, release_player, trade_asset
from tests.house_rules.test_pages import race_as_shown, typed, write
from tests.support.cast import Game, as_, client_for, make_improvements, numbered
from tests.support.own_rules import MILLERS, PIE_STALL, add_pack, invention, league_rule

FEE = 'when = "after"; who = "both"; then = [{ gold = 10_000 }]'


def sell(team, asset):
    trade_asset(**as_(team.coach), team=team, asset=asset, buying=False)


def undo(team):
    undo_change(**as_(team.coach), change=journal.next_to_undo(team))


@pytest.mark.parametrize(("cause", "culprit"), [("block", UNKNOWN), ("foul", None)])
def test_a_bounty_is_paid_though_nobody_remembers_the_killer(cast, cause, culprit):
    cast.set_rules(bounties="kills")
    cast.start_season()
    target = numbered(cast.humans, 2)
    stake_bounty(**as_(cast.commissioner), player=target, backer=None, amount=50 * K)
    game = cast.match().kick_off()
    game.log(Casualty("away", target.key, cause, culprit)).answer("injury", "dead").finish()
    assert cast.season.bounties.get().paid_to == cast.orcs


def test_a_stake_that_came_back_and_was_spent_waits_for_the_gold(cast):
    cast.set_rules(bounties="kills")
    cast.start_season()
    humans = cast.humans
    hire_player(**as_(humans.coach), team=humans, pick=Pick(humans.race.position("catcher")))
    target = numbered(humans, 12)
    stake_bounty(**as_(cast.orcs.coach), player=target, backer=cast.orcs, amount=300 * K)
    release_player(**as_(humans.coach), player=target)
    cast.buy(cast.orcs, "terracing")
    undo(cast.humans)
    assert cast.season.bounties.get().status == "returned"
    undo(cast.orcs)
    assert (cast.season.bounties.get().status, cast.orcs.treasury) == ("open", 30 * K)
    assert cast.findings() == []
    cast.season.bounties.update(status="collected")
    assert "does not bear out" in cast.findings()[0]


def test_a_reopening_says_who_keeps_a_skill_that_a_prize_bought(cast):
    league_rule(cast, 'when = "close"; who = "everyone"; then = [{ spp = 6 }]')
    cast.start_season()
    cast.close_season()
    make_improvements(cast.orcs)
    reopen_season(**as_(cast.commissioner), season=cast.season)
    kept = "in place of his next improvement"
    assert kept in cast.league.acts.get(kind="reopen_season").summary
    assert cast.orcs.coach.notifications.filter(text__contains=kept).exists()


def test_what_a_rule_names_cannot_be_removed(cast):
    add_pack(cast, MILLERS)
    league_rule(
        cast, 'when = "after"; who = "winner"; if.races = "millers"; then = [{ trophy = "Belt" }]'
    )
    for kind, name in (("trophy", "Belt"), ("race", "Millers")):
        with pytest.raises(Refused, match=f"The rule “Ours” names {name}"):
            catalogue.remove_entry(**as_(cast.commissioner), kind=kind, entry=name.lower())


def test_a_rule_that_was_changed_meanwhile_is_not_said_to_be_removed(cast):
    boss = client_for(cast.commissioner)
    league_rule(cast, FEE)
    url = cast.url("house_rule", "league", cast.league.rules.league_rules[0].fingerprint)
    write(boss, url, **{"then0-gold": "20k"})
    page = boss.post(url, {"remove": "on"}, follow=True).text
    assert "changed or removed after you opened" in page and "The rule is removed" not in page


def test_a_race_that_is_drawn_again_still_knows_that_it_is_stale(cast):
    boss = client_for(cast.commissioner)
    url = cast.url("catalogue_entry", "race", "human")
    stale = boss.get(url)
    boss.post(url, race_as_shown(boss.get(url), reroll_cost="70k"))
    again = boss.post(url, race_as_shown(stale, another="on"))
    assert "changed after you opened" in boss.post(url, race_as_shown(again)).text
    assert cast.league.rules.races["human"].reroll_cost == 70 * K


def test_a_new_team_gets_back_what_it_paid_and_no_more(cast):
    add_pack(cast, "[settings]\nfree_fan_factor = 2")
    team = cast.add_team("New")
    invention(cast, "Statue", 'when = "purchase"; then = [{ fan_factor = 3 }]')
    cast.buy(team, "statue")
    add_pack(cast, "[settings]\nfree_fan_factor = 0")
    with pytest.raises(Refused, match="was free"):
        sell(team, "fan_factor")

    race = team.race
    dearer = race.but(
        reroll_cost=90 * K, positions=tuple(each.but(cost=200 * K) for each in race.positions)
    )
    shown = catalogue.version_of(cast.league.rules, "race", "human")
    catalogue.save_entry(**as_(cast.commissioner), kind="race", entry=dearer, shown=shown)
    shown = catalogue.digest_of_updates(catalogue.outdated_players(cast.league))
    bring_players_up_to_date(**as_(cast.commissioner), shown=shown)
    before = cast.team("New").treasury
    sell(team, "rerolls")
    release_player(**as_(team.coach), player=numbered(team, 1))
    assert cast.team("New").treasury == before + 50 * K + 50 * K


def test_a_preview_names_each_field_that_a_pack_changes(cast):
    add_pack(cast, '[[race]]\nkey = "human"\nreroll_cost = 70_000')
    changed = rules_with_pack(cast.league, '[[race]]\nkey = "human"\napothecary = false')
    assert changes(cast.league.rules, changed) == [
        "The race Human is changed: re-roll 50k (was 70k); apothecary no (was yes)."
    ]


def test_a_list_of_races_outranks_the_default_for_an_own_race(cast):
    add_pack(cast, f'{MILLERS}\n[[inducement]]\nkey = "igor"\nonly_races = ["millers"]')
    add_pack(cast, '[[inducement]]\nkey = "wandering-apothecaries"\nnot_races = ["millers"]')
    rules = cast.league.rules
    assert rules.inducements["igor"].is_open_to(rules.races["millers"])
    assert not rules.inducements["wandering-apothecaries"].is_open_to(rules.races["millers"])


def test_a_copy_of_a_race_says_which_terms_it_lacks(cast):
    url = cast.url("new_catalogue_entry", "race")
    page = client_for(cast.commissioner).get(f"{url}?copy=halfling")
    assert "terms of their own for Halfling Master Chef" in page.text


def test_members_are_told_of_a_price_from_the_shops_page_too(cast):
    add_pack(cast, PIE_STALL)
    boss = client_for(cast.commissioner)
    url = cast.url("edit_upgrade", "pie-stall")
    boss.post(url, typed(boss.get(url).context["form"], price="90k"))
    assert cast.orcs.coach.notifications.filter(text__contains="90k (was 40k)").exists()


def test_two_of_the_leagues_rules_cannot_share_a_name(cast):
    boss = client_for(cast.commissioner)
    url = cast.url("new_house_rule", "league")
    write(boss, url, name="Fee")
    assert "Two rules are called" in write(boss, url, name="fee", **{"then0-gold": "20k"}).text


def test_a_pack_may_know_one_of_our_races_by_another_key(cast):
    add_pack(cast, MILLERS)
    star = '[[star]]\nkey = "griff-oberwald"\nraces = ["mill"]'
    add_pack(cast, MILLERS.replace('"millers"', '"mill"') + star)
    assert cast.league.rules.stars["griff-oberwald"].races == ("millers",)


def test_the_editor_keeps_an_odd_sum_from_a_pack(cast):
    league_rule(cast, FEE.replace("10_000", "500"))
    url = cast.url("house_rule", "league", cast.league.rules.league_rules[0].fingerprint)
    write(client_for(cast.commissioner), url, name="Small")
    (rule,) = cast.league.rules.league_rules
    assert (rule.name, rule.then[0].amount) == ("Small", 500)


def test_a_rule_made_in_code_is_the_same_rule_when_its_pack_comes_back(cast):
    rule = HouseRule("after", "both", (Effect("gold", 10 * K),), name="Fee")
    cast.set_rules(league_rules=(rule,))
    rules = cast.league.rules
    assert changes(rules, rules_with_pack(cast.league, pack_of(rules, "Ours"))) == []


def test_a_match_tells_of_its_rules_and_bounties_before_and_after(cast):
    league_rule(cast, FEE, "Fee")
    cast.set_rules(bounties="kills")
    fixture = cast.fixture()
    target = numbered(cast.humans, 2)
    stake_bounty(**as_(cast.commissioner), player=target, backer=None, amount=50 * K)
    coach = client_for(cast.orcs.coach)
    page = cast.url("match", fixture.pk)
    assert "Fee. After a match" in coach.get(page).text
    assert f"Bounty on {escape(target.name)}: 50k" in coach.get(page).text
    game = Game(fixture).kick_off().hurt("away", 2, "dead").whistle().answer_the_rest()
    assert "Orcs collect the bounty of 50k" in coach.get(page).text
    game.finish()
    assert "Orcs collect the bounty of 50k" in coach.get(page).text


def test_a_fine_asks_first_and_leaves_out_a_team_that_is_playing(cast):
    cast.add_team("Elves", "elf")
    cast.match()
    boss = client_for(cast.commissioner)
    fine = {"direction": -1, "amount": "50", "purse": "treasury", "reason": "x", "is_for_all": "on"}
    before = cast.team("Elves").treasury
    page = boss.post(cast.url("pay_or_fine"), fine).text
    assert "Fine 1 team 50k each?" in page and "in a match: Humans and Orcs" in page
    boss.post(cast.url("pay_or_fine"), fine | {"confirmed": "yes"})
    assert (cast.team("Elves").treasury, cast.orcs.treasury) == (before - 50 * K, 330 * K)


def test_a_rule_that_is_only_opened_has_had_nothing_reset(cast):
    boss, url = client_for(cast.commissioner), cast.url("new_house_rule", "league")
    for example in ("", *examples_for("league", cast.league.rules)):
        assert boss.get(url, {"example": example}).context["form"].dropped == []


def test_the_editor_says_what_another_moment_has_dropped(cast):
    url = cast.url("new_house_rule", "league")
    page = write(client_for(cast.commissioner), url, when="drive", then0="points")
    assert "“What happens” was reset" in page.text
