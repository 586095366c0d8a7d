"""A league's own rules beside the worked cases: how long effects last, paper, and seasons."""

import pytest

from matches.console.event_writer import AnswerInput
from pbbl.competition.services.closing import reopen_season
from pbbl.core.refusals import Refused
from pbbl.house_rules.services.bounties import stake_bounty
from pbbl.house_rules.services.payments import pay_or_fine
from pbbl.site.undo import undo_change
from pbbl.teams import journal, trophies
from pbbl.teams.services.market import release_player
from stadiums.services.purchases import pay_debt
from stadiums.team_values import team_value_of
from tests.matches.test_paper import send
from tests.support import events as e
from tests.support.cast import Game, as_, client_for, ground, numbered, roster
from tests.support.own_rules import add_pack, invention, league_rule, rows
from tests.support.values import K


@pytest.fixture(autouse=True)
def audit_is_clean(cast):
    yield
    assert cast.findings() == []


def test_an_effect_of_a_score_lasts_for_the_next_drive(cast):
    league_rule(
        cast, 'when = "score"; who = "scorer"; then = [{ rerolls = 1 }, { inducement = "bribes" }]'
    )
    game = cast.match().kick_off().score("home")
    assert (game.state.home.rerolls_left, game.state.home.supplies["bribes"]) == (3, 1)
    game.log(e.RerollUsed("home")).score("away")
    assert (game.state.home.rerolls_left, game.state.home.supplies["bribes"]) == (2, 0)


@pytest.mark.parametrize(("answer", "paid"), [("no", 20 * K), ("yes", 30 * K)])
def test_a_half_that_may_have_ended_on_a_score_is_asked_about(cast, answer, paid):
    league_rule(cast, 'when = "drive"; who = "home"; then = [{ gold = 10_000 }]')
    game = cast.match().kick_off().score("home").log(e.NewHalf(2))
    game.answer("last_drive", answer).finish()
    assert rows(cast.orcs, "Ours") == [paid]


def test_no_rule_sees_anothers_effect_of_the_same_moment(cast):
    league_rule(cast, 'when = "half"; who = "home"; then = [{ fame = 2 }]', "First")
    league_rule(cast, 'when = "half"; who = "home"; then = [{ gold = 10_000, times = "fame" }]')
    game = cast.match().answer("fans", 7, "home").answer("fans", 7, "away").kick_off()
    assert game.state.fame("home") == 2
    assert game.finish().state.fame("home") == 0 and rows(cast.orcs, "Ours") == []


def test_gains_come_before_charges(cast):
    league_rule(cast, 'when = "before"; who = "home"; then = [{ gold = -900_000 }]', "Rent")
    league_rule(cast, 'when = "after"; who = "home"; then = [{ gold = 900_000 }]', "Gift")
    cast.match().kick_off().finish()
    assert rows(cast.orcs, "Rent") == [-900 * K]


def test_points_go_in_the_table_and_a_void_takes_them_out(cast):
    league_rule(cast, 'when = "after"; who = "loser"; then = [{ points = 2 }]')
    game = cast.match().kick_off().score("home").finish()
    assert (cast.table()["Humans"].points, cast.table()["Humans"].extra_points) == (2, 2)
    assert "gains 2 league points" in client_for(None).get(cast.url("match", game.fixture.pk)).text
    game.void(cast.commissioner)
    assert cast.table()["Humans"].points == 0


def test_random_players_are_stored_like_dice(cast):
    league_rule(
        cast, 'when = "after"; who = "home"; then = [{ spp = 2 }, { misses = 2 }, { mvps = 1 }]'
    )
    game = cast.match().kick_off().finish()
    squad = roster(cast.orcs).squad
    assert (sum(each.spp for each in squad), sum(each.misses_next_game for each in squad)) == (
        12,
        2,
    )
    game.open_draft(cast.commissioner).log(e.Note("Fine.")).correct()
    assert roster(cast.orcs).squad == squad


def test_heal_and_unharmed(cast):
    league_rule(cast, 'when = "before"; who = "away"; then = [{ unharmed = true }]', "Padding")
    league_rule(cast, 'when = "after"; who = "home"; then = [{ heal = true }]')
    cast.match().kick_off().hurt("home", 2, "ma").hurt("away", 2, "dead").finish()
    orc, human = (numbered(team, 2).as_value() for team in (cast.orcs, cast.humans))
    assert (orc.misses_next_game, len(orc.injuries), human.injuries) == (False, 1, ())
    assert numbered(cast.orcs, 1).spp >= 2


def test_a_trophys_rules_are_its_holders_until_it_is_next_won(cast):
    belt = '[[trophy]]\nname = "Belt"\n[[trophy.rule]]\nwhen = "before"\nthen = [{ rerolls = 1 }]'
    add_pack(cast, belt)
    league_rule(cast, 'when = "after"; who = "winner"; then = [{ trophy = "Belt" }]')
    cast.win(cast.fixture(), cast.orcs)
    second = cast.match()
    assert (second.state.home.rerolls, second.state.away.rerolls) == (3, 2)
    second.kick_off().score("away").finish()
    assert trophies.held_by(cast.orcs, trophies.wins_in(cast.league)) == ()
    second.void(cast.commissioner)
    assert trophies.held_by(cast.orcs, trophies.wins_in(cast.league)) == ("belt",)


def test_paper_asks_for_the_sum_where_the_order_of_play_or_a_figure_is_unknown(cast):
    league_rule(
        cast,
        'when = "drive"; who = "home"; roll = "D6"; then = [{ on = 6, gold = 10_000 }]',
        "Raffle",
    )
    league_rule(
        cast, 'when = "after"; who = "home"; then = [{ gold = 1_000, times = "gate" }]', "Pies"
    )
    fixture = cast.fixture()
    form = client_for(cast.orcs.coach).get(cast.url("quick_report", fixture.pk)).context["form"]()
    names = {each.label: each.name for each in form}
    sums = {names["Raffle: gold gained by Orcs"]: "20k", names["Pies: gold gained by Orcs"]: "17k"}
    assert send(cast, fixture, **sums, **{"gate-home": ""}).status_code == 302
    Game(fixture).finish()
    assert (rows(cast.orcs, "Raffle"), rows(cast.orcs, "Pies")) == ([20 * K], [17 * K])


def test_a_purchases_dice_outlast_undo(cast):
    invention(
        cast,
        "Raffle",
        'when = "purchase"; roll = "6D20"; then = [{ gold = 1_000, times = "roll" }]',
    )
    cast.buy(cast.humans, "raffle")
    treasury = cast.humans.treasury
    undo_change(**as_(cast.humans.coach), change=journal.next_to_undo(cast.humans))
    cast.buy(cast.humans, "raffle")
    assert cast.humans.treasury == treasury


def test_a_prize_that_is_spent_is_forgiven_and_is_not_paid_twice(cast):
    league_rule(cast, 'when = "end"; places = [1]; then = [{ gold = 100_000 }]', "Prize")
    league_rule(cast, 'when = "close"; places = [-1]; then = [{ building_fund = 30_000 }]', "Spoon")
    cast.win(cast.fixture(), cast.orcs)
    cast.close_season()
    assert (rows(cast.orcs, "Prize"), cast.humans.building_fund) == ([100 * K], 30 * K)
    cast.set_treasury(cast.orcs, 40 * K)
    reopen_season(**as_(cast.commissioner), season=cast.season)
    assert (cast.orcs.treasury, cast.humans.building_fund) == (0, 0)
    cast.close_season()
    assert cast.orcs.treasury == 40 * K


def test_a_close_adds_to_upkeep_rolls_and_the_fund_pays_and_is_refunded(cast):
    league_rule(cast, 'when = "close"; who = "everyone"; then = [{ modify = "upkeep", by = -12 }]')
    cast.set_ground(cast.orcs, "terracing")
    cast.start_season()
    cast.close_season()
    cast.start_season()
    cast.close_season()
    [debt] = ground(cast.orcs).debts
    assert "−12 by house rules" in cast.orcs.bills.get().working and debt.amount == 34 * K
    pay_or_fine(
        **as_(cast.commissioner),
        teams=[cast.orcs],
        amount=10 * K,
        purse="building_fund",
        reason="x",
    )
    before = cast.orcs.treasury
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=debt.id)
    assert (cast.orcs.building_fund, cast.orcs.treasury) == (0, before - 24 * K)
    reopen_season(**as_(cast.commissioner), season=cast.season)
    assert (cast.orcs.building_fund, cast.orcs.treasury) == (10 * K, before)


def test_the_leading_player_gets_the_points_and_his_team_the_gold(cast):
    then = 'then = [{ spp = 1 }, { gold = 5_000 }, { trophy = "Ball" }]'
    league_rule(cast, f'when = "close"; most = "touchdowns"; player = true; {then}')
    cast.match().kick_off().score("away", 4).finish()
    before = numbered(cast.humans, 4)
    cast.close_season()
    [win] = trophies.wins_in(cast.league)
    assert (win.won.player, numbered(cast.humans, 4).spp) == (before.name, before.spp + 1)
    assert (rows(cast.humans, "Ours"), rows(cast.orcs, "Ours")) == ([5 * K], [])


def test_points_for_each_cause_and_a_draw_among_nominees(cast):
    add_pack(cast, "[settings]\ncrowd_spp = 1\nfoul_spp = 3\nmvp_nominees = 2")
    game = (
        cast.match()
        .kick_off()
        .hurt("away", 2, "badly_hurt", "crowd")
        .hurt("away", 3, "badly_hurt", "foul")
    )
    game.whistle()
    for number in (5, 6):
        game.answer("nominee", game.player("home", number), "home")
    game.finish()
    assert numbered(cast.orcs, 1).spp == 4
    assert numbered(cast.orcs, 5).spp + numbered(cast.orcs, 6).spp == 5


def test_a_treasury_counts_in_team_value_once(cast):
    add_pack(cast, "[settings]\ntreasury_in_team_value = true")
    value = cast.orcs.roster_value + 230 * K
    game = cast.match()
    assert game.state.team_value("home") == team_value_of(cast.orcs, cast.league.rules) == value
    assert (
        game.answer("petty_cash", AnswerInput(amount=50 * K), "home").state.team_value("home")
        == value
    )


class TestBounties:
    @pytest.fixture(autouse=True)
    def stake(self, cast):
        cast.add_team("Elves", "elf")
        cast.set_rules(bounties="injuries")
        cast.start_season()
        self.target = numbered(cast.humans, 2)
        stake_bounty(**as_(cast.orcs.coach), player=self.target, backer=cast.orcs, amount=20 * K)

    def test_a_lasting_injury_earns_it_and_the_board_says_who_collected(self, cast):
        assert self.target.name in client_for(None).get(cast.url("bounties")).text
        cast.match(cast.team("Elves"), cast.humans).kick_off().hurt("away", 2, "niggling").finish()
        assert rows(cast.team("Elves"), "Bounty") == [20 * K]
        assert "collected by Elves" in client_for(None).get(cast.url("bounties")).text

    def test_a_stake_goes_back_once_its_team_is_out_of_a_match(self, cast):
        game = cast.match(cast.orcs, cast.team("Elves")).kick_off()
        release_player(**as_(cast.humans.coach), player=self.target)
        assert rows(cast.orcs, "Bounty") == [-20 * K]
        game.finish()
        assert rows(cast.orcs, "Bounty") == [-20 * K, 20 * K]
        undo_change(**as_(cast.humans.coach), change=journal.next_to_undo(cast.humans))
        assert sum(rows(cast.orcs, "Bounty")) == -20 * K

    def test_the_close_returns_it_and_reopening_stakes_it_again(self, cast):
        cast.close_season()
        assert sum(rows(cast.orcs, "Bounty")) == 0
        reopen_season(**as_(cast.commissioner), season=cast.season)
        assert sum(rows(cast.orcs, "Bounty")) == -20 * K

    def test_none_is_withdrawn_or_staked_during_his_match_or_on_ones_own(self, cast):
        assert journal.next_to_undo(cast.orcs) is None
        with pytest.raises(Refused, match="another team"):
            stake_bounty(
                **as_(cast.humans.coach), player=self.target, backer=cast.humans, amount=20 * K
            )
        with pytest.raises(Refused, match="Only a commissioner"):
            stake_bounty(**as_(cast.orcs.coach), player=self.target, backer=None, amount=20 * K)
        cast.match()
        form = {"player": self.target.pk, "amount": "20k", "backer": "league"}
        assert (
            "is in a match" in client_for(cast.commissioner).post(cast.url("bounties"), form).text
        )
