"""The worked cases of a league's own rules, by their rows. Row 13 needs a cup."""

from uuid import uuid4

import pytest
from django.http import QueryDict

from kicking.board import Board
from matches.console.event_writer import AnswerInput
from matches.console.kicks import surroundings_of
from matches.models import Fixture
from pbbl.competition.services.closing import reopen_season
from pbbl.core.refusals import Refused
from pbbl.house_rules.services import catalogue
from pbbl.house_rules.services.bounties import stake_bounty
from pbbl.house_rules.services.payments import pay_or_fine
from pbbl.leagues.services.joining import found_league
from pbbl.rules.book.chapters import chapters
from pbbl.rules.house.packs.reading import founded_from
from pbbl.rules.house.packs.writing import pack_of
from pbbl.rules.match.inducements import Basket
from pbbl.rules.stadiums.effects import Owed
from pbbl.rules.stadiums.ground import Debt
from pbbl.rules.teams.draft import Draft, Pick
from pbbl.rules.teams.effects import AssetChanged, Sidelined
from pbbl.rules.teams.roster import team_value
from pbbl.site.undo import undo_change
from pbbl.teams import journal, trophies
from pbbl.teams.services.creation import create_team
from pbbl.teams.services.market import hire_player, trade_asset
from stadiums import grounds
from stadiums.services.purchases import scrap_piece
from tests.matches.test_paper import send
from tests.support import events as e
from tests.support.cast import Game, as_, client_for, numbered, roster
from tests.support.own_rules import MILLERS, PIE_STALL, add_pack, invention, league_rule, rows
from tests.support.values import K

STATUE = 'when = "purchase"; then = [{ fan_factor = 1 }]'


@pytest.fixture(autouse=True)
def audit_is_clean(cast):
    yield
    assert cast.findings() == []


@pytest.fixture
def stall(cast):
    add_pack(cast, PIE_STALL)
    cast.set_ground(cast.orcs, "pie-stall")


def set_value(cast, team, value):
    step = (value - team_value(roster(team))) // (10 * K)
    cast.alter(team, AssetChanged("cheerleaders", step))
    assert team_value(roster(team)) == value


def shop_of(game, side):
    return next(each.shop for each in game.state.prompts.open if each.shop and each.side == side)


def test_1_a_stall_pays_at_home_only_and_the_shop_expects_20k(cast, stall):
    cast.match().kick_off().whistle().answer("house", 2).finish()
    assert rows(cast.orcs, "Pie Stall v Humans") == [20 * K]
    cast.match(cast.humans, cast.orcs).kick_off().finish()
    neutral = cast.fixture()
    Fixture.objects.filter(pk=neutral.pk).update(neutral=True)
    Game(neutral).kick_off().finish()
    grounds.apply(cast.change(cast.orcs), [Owed(Debt("x", "disrepair", K, piece=1))])
    cast.match().kick_off().finish()
    assert rows(cast.orcs, "Pie Stall") == [20 * K]
    page = client_for(None).get(cast.url("shop_item", cast.humans.pk, "pie-stall"))
    assert "Expect 20k a home match." in page.text


def test_2_a_correction_keeps_the_die_and_a_void_takes_the_gold(cast, stall):
    game = cast.match().kick_off().whistle().answer("house", 2).finish()
    game.open_draft(cast.commissioner).score("away", kind="completion").correct()
    assert rows(cast.orcs, "Pie Stall") == [20 * K]
    game.void(cast.commissioner)
    assert rows(cast.orcs, "Pie Stall") == [20 * K, -20 * K]


def test_3_the_quick_report_asks_for_the_d3(cast, stall):
    fixture = cast.fixture()
    form = client_for(cast.orcs.coach).get(cast.url("quick_report", fixture.pk)).context["form"]()
    [field] = [each for each in form if each.label == "Pie Stall: Orcs"]
    assert send(cast, fixture, **{field.name: 3}).status_code == 302
    Game(fixture).finish()
    assert rows(cast.orcs, "Pie Stall") == [30 * K]


def test_4_a_promoter_adds_to_both_budgets_and_to_no_team_value(cast):
    text = 'when = "before"; who = "both"; roll = "2D6"; shared = true; '
    invention(cast, "Promoter", text + 'then = [{ petty = 10_000, times = "roll" }]')
    set_value(cast, cast.orcs, 1_000 * K)
    set_value(cast, cast.humans, 1_050 * K)
    game = cast.match().answer("house", 7)
    assert [shop_of(game, side).budget for side in ("home", "away")] == [120 * K, 70 * K]
    assert [game.state.team_value(side) for side in ("home", "away")] == [1_000 * K, 1_050 * K]
    game.kick_off().finish()
    assert rows(cast.orcs, "Promoter") == []


def test_5_a_free_babe_adds_to_one_that_is_hired(cast):
    invention(
        cast,
        "Beer Tent",
        'when = "before"; who = "both"; then = [{ inducement = "bloodweiser-babes" }]',
    )
    game = cast.match().answer("petty_cash", AnswerInput(amount=50 * K), "home")
    game.answer("inducements", AnswerInput(basket=Basket({"bloodweiser-babes": 1})), "home")
    card = [line.text for line in game.kick_off().score("home").state.card]
    assert "Any such player returns on a D6: Orcs on 2+, Humans on 3+." in card


def test_6_a_choir_gives_a_reroll_for_one_half(cast):
    invention(cast, "Choir", 'when = "half"; roll = "2D6"; then = [{ on = [9, 12], rerolls = 1 }]')
    game = cast.match().kick_off().answer("house", 9)
    assert game.state.home.rerolls_this_half == 3
    assert game.log(e.NewHalf(2)).answer("house", 8).state.home.rerolls_this_half == 2


def test_7_a_hilltop_reads_11_as_12_and_so_does_changing_weather(cast):
    invention(
        cast, "Hilltop", 'when = "before"; who = "both"; then = [{ modify = "weather", by = 2 }]'
    )
    game = cast.match().answer("weather", 11).answer("severity", 3)
    assert game.state.weather == "blizzard"
    game.kick_off().answer("kick_off", 7).answer("weather", 9).answer("severity", 2)
    assert game.state.weather == "pouring_rain"


def test_8_a_wind_tunnel_is_on_the_kick_board_but_not_for_a_booming_kick(cast):
    invention(
        cast, "Wind Tunnel", 'when = "before"; who = "away"; then = [{ modify = "kick", by = -1 }]'
    )
    game = cast.match().kick_off()

    def board(side):
        return Board(
            QueryDict(f"player={side}:{game.player(side, 1)}&x=24&y=8"), surroundings_of(game.state)
        )

    assert board("away").kick.modifiers["Wind Tunnel"] == -1
    assert board("away").kick.modifier == board("home").kick.modifier - 1
    assert board("away").odds.outcomes["goal"] < board("home").odds.outcomes["goal"]
    assert board("away").kick.but(using=("Booming Kick",)).modifiers == {}
    page = client_for(game.coach).get(
        cast.url("match_kick_board", game.fixture.pk) + board("away").query()
    )
    assert "Wind Tunnel" in page.text


def test_9_an_undertaker_is_not_paid_for_one_whom_the_apothecary_saves(cast):
    invention(cast, "Undertaker", 'when = "after"; then = [{ gold = 20_000, times = "deaths" }]')
    cast.alter(cast.orcs, AssetChanged("apothecaries", 1))
    game = cast.match().kick_off().hurt("home", 2, "dead")
    game.answer("apothecary", "badly_hurt").answer("treatment", "badly_hurt")
    game.hurt("home", 3, "dead").finish()
    assert rows(cast.orcs, "Undertaker") == [20 * K]


def test_10_the_underdog_gains_for_each_full_100k(cast):
    league_rule(
        cast,
        'when = "after"; who = "both"; '
        'then = [{ gold = 10_000, times = "value_gap", per = 100_000 }]',
    )
    set_value(cast, cast.orcs, 1_000 * K)
    set_value(cast, cast.humans, 1_250 * K)
    cast.match().kick_off().finish()
    assert (rows(cast.orcs, "Ours"), rows(cast.humans, "Ours")) == ([20 * K], [])


def test_11_a_charge_stops_at_an_empty_treasury(cast):
    league_rule(cast, 'when = "after"; who = "loser"; then = [{ gold = -50_000 }]')
    cast.set_treasury(cast.humans, 10 * K)
    game = cast.match().answer("fans", 7, "home").answer("fans", 7, "away").kick_off()
    game.score("home").whistle().answer("winnings", 2, "away").finish()
    assert (cast.humans.treasury, rows(cast.humans, "Ours")) == (0, [-30 * K])


def test_12_undoing_a_purchase_undoes_its_rule(cast):
    invention(cast, "Statue", STATUE)
    cast.buy(cast.humans, "statue")
    assert cast.humans.fan_factor == 1
    undo_change(**as_(cast.humans.coach), change=journal.next_to_undo(cast.humans))
    assert cast.humans.fan_factor == 0


def test_14_a_tie_shares_a_trophy_and_reopening_takes_it_back(cast):
    league_rule(cast, 'when = "close"; most = "casualties"; then = [{ trophy = "The Cleaver" }]')
    cast.match().kick_off().hurt("home", 2, "badly_hurt").hurt("away", 2, "badly_hurt").finish()
    cast.close_season()
    wins = trophies.wins_in(cast.league)
    assert {(win.team.name, win.is_held) for win in wins} == {("Orcs", True), ("Humans", True)}
    for page in (cast.url("team", cast.orcs.pk), cast.url("honours"), cast.url("season_review", 1)):
        assert "The Cleaver" in client_for(None).get(page).text
    reopen_season(**as_(cast.commissioner), season=cast.season)
    assert trophies.wins_in(cast.league) == []


def test_15_the_building_fund_is_spent_first_and_only_on_the_ground(cast):
    team = cast.humans
    cast.set_treasury(team, 60 * K)
    pay_or_fine(
        **as_(cast.commissioner),
        teams=[team],
        amount=150 * K,
        purse="building_fund",
        reason="A grant",
    )
    with pytest.raises(Refused, match="Needs 10k more"):
        hire_player(**as_(team.coach), team=team, pick=Pick(team.race.position("catcher")))
    cast.buy(team, "terracing")
    assert (cast.humans.building_fund, cast.humans.treasury) == (50 * K, 60 * K)
    cast.buy(team, "trees")
    assert (cast.humans.building_fund, cast.humans.treasury) == (0, 30 * K)
    undo_change(**as_(team.coach), change=journal.next_to_undo(team))
    assert (cast.humans.building_fund, cast.humans.treasury) == (50 * K, 60 * K)


def test_16_a_match_and_its_correction_keep_the_rule_that_it_started_with(cast):
    league_rule(cast, 'when = "after"; who = "winner"; then = [{ gold = 10_000 }]')
    game = cast.match().kick_off()
    league_rule(cast, 'when = "after"; who = "winner"; then = [{ gold = 90_000 }]')
    game.score("home").finish()
    cast.close_season()
    game.open_draft(cast.commissioner).score("away").score("away").answer_the_rest().correct()
    assert (rows(cast.orcs, "Ours"), rows(cast.humans, "Ours")) == ([10 * K, -10 * K], [10 * K])


@pytest.mark.parametrize(("cause", "gains"), [("foul", (50 * K, 0)), ("crowd", (20 * K, 30 * K))])
def test_17_bounties_go_to_the_killers_team_or_back_and_a_void_restores_them(cast, cause, gains):
    elves = cast.add_team("Elves", "elf")
    cast.set_rules(bounties="kills")
    cast.start_season()
    for backer, amount in ((cast.orcs, 20 * K), (elves, 30 * K)):
        stake_bounty(
            **as_(backer.coach), player=numbered(cast.humans, 2), backer=backer, amount=amount
        )
    game = cast.match().kick_off().hurt("away", 2, "dead", cause).finish()
    assert tuple(sum(rows(team, "Bounty")[1:]) for team in (cast.orcs, elves)) == gains
    game.void(cast.commissioner)
    assert [sum(rows(team, "Bounty")) for team in (cast.orcs, elves)] == [-20 * K, -30 * K]
    assert [each.status for each in cast.season.bounties.all()] == ["open", "open"]


def test_18_a_player_keeps_his_price_until_he_is_brought_up_to_date(cast):
    def hire_a_catcher():
        hire_player(
            **as_(cast.humans.coach),
            team=cast.humans,
            pick=Pick(cast.humans.race.position("catcher")),
        )

    def values():
        return [each.value for each in roster(cast.humans).squad if each.position.key == "catcher"]

    hire_a_catcher()
    human = cast.humans.race
    cheaper = tuple(
        each.but(cost=60 * K) if each.key == "catcher" else each for each in human.positions
    )
    shown = catalogue.version_of(cast.league.rules, "race", "human")
    catalogue.save_entry(
        **as_(cast.commissioner), kind="race", entry=human.but(positions=cheaper), shown=shown
    )
    hire_a_catcher()
    assert values() == [70 * K, 60 * K]
    boss = client_for(cast.commissioner)
    preview = boss.get(cast.url("update_players"))
    assert "worth 60k (was 70k)" in preview.text
    boss.post(cast.url("update_players"), {"shown": preview.context["shown"]})
    assert values() == [60 * K, 60 * K]


def test_19_an_own_race_has_a_kicker_and_journeymen_from_its_line(cast):
    add_pack(cast, MILLERS)
    race = cast.league.rules.races["millers"]
    picks = (Pick(race.line[0], is_kicker=True), *[Pick(race.line[0])] * 10)
    kit = {"colour": "#112233", "trim": "#ffffff"}
    team = create_team(**as_(cast.commissioner), name="Mill", draft=Draft(race, picks, {}), **kit)
    assert numbered(team, 1).as_value().value == 60 * K
    cast.alter(team, *(Sidelined(numbered(team, number).key) for number in (10, 11)))
    assert team_value(roster(team)) == (60 + 8 * 40 + 80) * K
    players = cast.match(team, cast.orcs).state.home.players.values()
    assert [each.title for each in players].count("Journeyman (Hand)") == 2


def test_20_a_banned_star_is_not_offered_and_an_old_match_still_has_him(cast):
    def with_petty_cash():
        cast.set_treasury(cast.humans, 400 * K)
        return cast.match().answer("petty_cash", AnswerInput(amount=400 * K), "away")

    game = with_petty_cash().answer(
        "inducements", AnswerInput(basket=Basket(stars=("griff-oberwald",))), "away"
    )
    game.kick_off().finish()
    add_pack(cast, '[[ban]]\nstar = "Griff Oberwald"')
    assert "griff-oberwald" not in shop_of(with_petty_cash(), "away").stars
    assert "Griff Oberwald" in client_for(None).get(cast.url("match", game.fixture.pk)).text


def test_21_free_fan_factor_counts_in_value_and_is_neither_bought_nor_sold(cast):
    value, treasury = cast.humans.roster_value, cast.humans.treasury
    add_pack(cast, "[settings]\nfree_fan_factor = 5\nsells_fan_factor = false")
    team = cast.add_team("New")
    assert (team.fan_factor, team.treasury, team.roster_value) == (5, treasury, value + 50 * K)
    for buying in (True, False):
        with pytest.raises(Refused, match=r"sells none|was free"):
            trade_asset(**as_(team.coach), team=team, asset="fan_factor", buying=buying)
    with pytest.raises(Refused, match="Fan Factor"):
        cast.add_team("Greedy", fan_factor=1)


def test_22_a_league_founded_from_a_pack_reads_the_same(cast):
    add_pack(cast, PIE_STALL + MILLERS + "[settings]\nwin_points = 4")
    league_rule(
        cast,
        'when = "after"; who = "both"; if = { opponent_owns = "Pie Stall" }; '
        "then = [{ points = 1 }]",
    )
    pack = client_for(None).get(cast.url("download_pack")).text
    founder = cast.commissioner.user
    copy = found_league(
        by=founder, key=uuid4(), name="Copy", slug="copy", is_public=True, rules=founded_from(pack)
    )
    assert chapters(copy.rules) == chapters(cast.league.rules)
    assert pack_of(copy.rules, copy.name) == pack


def test_23_only_the_first_purchase_counts(cast):
    invention(cast, "Statue", STATUE)
    cast.buy(cast.humans, "statue")
    scrap_piece(**as_(cast.humans.coach), team=cast.humans, number=1)
    cast.buy(cast.humans, "statue")
    assert cast.humans.fan_factor == 1


def test_24_an_own_inducement_hired_twice_works_twice(cast):
    deck = '[[inducement]]\nname = "Deck"\ncost = 50_000\nmax = 2\n'
    add_pack(cast, deck + '[[inducement.rule]]\nwhen = "before"\nthen = [{ cards = 1 }]')
    game = cast.match().answer("petty_cash", AnswerInput(amount=100 * K), "home")
    page = cast.url("inducements", game.fixture.pk, game.match.pk, "home")
    assert client_for(game.coach).post(page, {"own-deck": 2}).status_code == 302
    assert "Orcs draw 4 cards." in game.answer("cards", 3, "home").told
