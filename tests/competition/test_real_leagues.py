"""Ten leagues' published rules, each set up by general means and shown to bite."""

import pytest

from matches.console.event_writer import AnswerInput
from matches.services.fixtures import forfeit_fixture, set_fixture_terms
from pbbl.competition.services.draw import draw_fixtures, start_playoffs
from pbbl.competition.services.endings import end_competition
from pbbl.competition.services.seasons import start_season
from pbbl.core.refusals import Refused
from pbbl.house_rules.services.bounties import stake_bounty
from pbbl.rules.match.inducements import Basket
from pbbl.rules.match.postgame import mvp_choices
from pbbl.rules.money import K
from pbbl.rules.teams.effects import Sidelined
from pbbl.teams import trophies
from pbbl.teams.services.market import trade_asset
from tests.support import competitions as c
from tests.support.cast import Game, as_, numbered
from tests.support.own_rules import MILLERS, add_pack, league_rule, rows

A_DECK = """
[[inducement]]
name = "Deck"
cost = 50_000
[[inducement.rule]]
when = "before"
then = [{ cards = 1 }]
"""


def sideline(cast, team, number=1):
    cast.alter(team, Sidelined(numbered(team, number).key))


def holders(cast):
    return {win.won.name: win.team.name for win in trophies.wins_in(cast.league)}


def test_wilson_a_derby_then_everyone_is_healed_for_a_cup(cast):
    teams = c.field_of(cast, 8)
    cast.start_season()
    c.replan(cast, cast.stage, ends_by_itself=True)
    derby = c.to_play(cast.stage).filter(round=7).first()
    terms = {"win_points": 5, "draw_points": 2}
    set_fixture_terms(**c.boss(cast), fixture=derby, terms=terms, deadline=None, title="Derby")
    c.decide(cast, derby, None)
    assert cast.table()[derby.home.name].points == 2
    c.play_out(cast, cast.stage)
    sideline(cast, cast.humans)
    cup = c.add(cast, "Cup", "cup", source=cast.stage, seeding="seeds")
    c.set_terms(cast, cup, heals_at_the_start=True)
    stage = c.draw_it(cast, cup.stages.get())
    assert (stage.entries.count(), numbered(cast.humans, 1).misses_next_game) == (8, False)
    while tie := c.to_play(stage).first():
        c.decide(cast, tie, max(tie.home, tie.away, key=lambda team: team.pk))
    assert (c.champion(cast.competition), c.champion(cup)) == (cast.orcs, teams[-1])


def test_pitch_masters_trophies_by_place_and_an_mvp_among_their_own(cast):
    c.field_of(cast, 6)
    cast.set_rules(mvp="own")
    league_rule(cast, 'when = "end"; places = [5]; then = [{ trophy = "Fifth" }]', "Five")
    league_rule(cast, 'when = "end"; places = [-1]; then = [{ trophy = "Spoon" }]', "Last")
    cast.start_season()
    sideline(cast, cast.humans)
    game = Game(c.arrange(None, cast.orcs, cast.humans)).kick_off().hurt("away", 2, "dead")
    drawn_from = mvp_choices(game.state, "away", on_paper=False)
    assert game.player("away", 17) in drawn_from and game.player("away", 2) not in drawn_from
    game.finish()
    c.play_out(cast, cast.stage)
    cast.close_season()
    assert holders(cast) == {"Fifth": "Team 5", "Spoon": "Team 6"}


def test_clbbbl_and_pitch_masters_free_money_in_friendlies_buys_cards(cast):
    add_pack(cast, A_DECK)
    league_rule(
        cast, 'when = "before"; who = "both"; if.kinds = "friendly"; then = [{ petty = 50_000 }]'
    )
    cast.start_season()
    game = Game(c.arrange(None, cast.orcs, cast.humans))
    game.answer("weather", 7).answer("inducements", AnswerInput(basket=Basket({"deck": 1})), "home")
    assert game.state.home.from_rules.cards == 1 and not game.state.problems
    game.finish()
    assert rows(cast.orcs, "Petty") == []


def test_aftermath_one_team_a_coach_a_cap_and_a_prize(cast):
    add_pack(cast, "[settings]\nteams_a_coach = 1")
    with pytest.raises(Refused, match="A coach has 1 team at most"):
        cast.add_team("Second", coach=cast.orcs.coach)
    league_rule(cast, 'when = "end"; places = [1]; then = [{ gold = 300_000 }]', "Purse")
    cast.start_season()
    side_league = c.add(cast, "Side league", "league")
    c.set_limits(cast, side_league, value_cap=660 * K)
    pair = [cast.orcs, cast.humans]
    with pytest.raises(Refused, match="Orcs are worth 670k, and the cap is 660k"):
        c.draw_it(cast, side_league.stages.first(), pair)
    c.draw_it(cast, side_league.stages.first(), pair, waive=True)
    for name in ("Spring Cup", "Autumn Cup"):
        c.decide(cast, c.to_play(c.add(cast, name, "cup", pair).stages.get()).get(), cast.humans)
    c.play_out(cast, cast.stage)
    cast.close_season()
    assert (rows(cast.orcs, "Purse"), rows(cast.humans, "Purse")) == ([300 * K], [])
    assert cast.humans.titles.count() == 2


def test_wbbl_three_warm_ups_for_new_teams(cast):
    cast.set_rules(teams_a_coach=2)
    second = cast.add_team("Second", coach=cast.orcs.coach)
    with pytest.raises(Refused, match="2 teams at most"):
        cast.add_team("Third", coach=cast.orcs.coach)
    new = cast.add_team("New")
    cast.match().finish()
    warm_up = c.add(cast, "Warm-up", "warm_up")
    c.set_limits(cast, warm_up, matches=3, new_teams_only=True)
    c.set_terms(cast, warm_up, lasting_harm=False, mvp="choice")
    with pytest.raises(Refused, match="Only new teams may enter, and Orcs have played"):
        c.draw_it(cast, warm_up.stages.get(), [second, new, cast.orcs])
    stage = c.draw_it(cast, warm_up.stages.get(), [second, new])
    game = Game(c.arrange(stage, second, new)).kick_off().hurt("away", 2, "dead").whistle()
    assert next(each for each in game.state.due if each.rule == "mvp").is_decision
    game.finish()
    assert numbered(new, 2).injuries == []
    for _ in range(2):
        c.arrange(stage, second, new)
    with pytest.raises(Refused, match="3 matches at most"):
        c.arrange(stage, second, new)


def test_sawbbl_divisions_regroup_at_half_way(cast):
    star = (
        '[[star]]\nname = "Later"\ncost = 90_000\nma = 6\nst = 3\nag = 3\nav = 8\nraces = ["orc"]'
    )
    add_pack(cast, star)
    assert cast.league.rules.stars["later"].plays_for(cast.orcs.race)
    teams = c.field_of(cast, 6)
    divisions = {team.pk: "XYZ"[n // 2] for n, team in enumerate(teams)}
    draw_fixtures(**c.boss(cast), season=cast.season, legs=1, divisions=divisions)
    c.set_terms(cast, cast.competition, forfeit_score=1, tie_breaks=["casualties_difference"])
    start_season(**c.boss(cast), season=cast.season)
    x, y, z = (c.between(cast.stage, *teams[n : n + 2]).get() for n in (0, 2, 4))
    c.decide(cast, x, None, casualties=(0, 2) if x.home == cast.orcs else (2, 0))
    forfeit_fixture(**c.boss(cast), fixture=y, winner="home", reason="Unplayed.")
    forfeit_fixture(**c.boss(cast), fixture=z, winner="draw", reason="Unplayed.")
    table = cast.table()
    assert (table["Humans"].place, table["Humans"].decided_by) == (1, "Casualty difference")
    assert (table[y.home.name].scored, table["Team 6"].drawn, table["Team 6"].points) == (1, 1, 1)
    plan = {"groups": 3, "grouping": "in_order", "carries_points": True}
    c.draw_it(cast, c.then(cast, cast.competition, "round_robin", **plan))
    top = {name: row.points for name, row in cast.table().items() if row.division == "Division A"}
    assert top == {y.home.name: 3, "Humans": 1}


def test_geordie_a_bracket_by_hand_and_a_plate(cast):
    add_pack(cast, MILLERS + MILLERS.replace("iller", "alster"))
    assert {"millers", "malsters"} <= cast.league.rules.open_races.keys()
    teams = c.field_of(cast, 7)
    cast.start_season(legs=0)
    c.set_terms(cast, cast.competition, ranking="share")
    c.set_limits(cast, cast.competition, before_a_rematch=5, to_qualify=6)
    for n, team in enumerate(teams):
        for opponent in teams[n + 1 :]:
            c.decide(cast, c.arrange(cast.stage, team, opponent), team)
    with pytest.raises(Refused, match="before they meet"):
        c.arrange(cast.stage, *teams[:3:2])
    bracket = c.then(cast, cast.competition, "knock_out")
    seeds = [teams[n].pk for n in (0, 2, 3, 1)]
    c.draw_it(cast, bracket, teams[:4], seeds=seeds)
    assert c.between(bracket, *teams[:2]).exists()
    plate = c.add(cast, "Plate", "cup", source=cast.stage, first_place=-2)
    assert c.between(c.draw_it(cast, plate.stages.get()), *teams[-2:]).get().title == "Final"


def test_hobble_the_lower_elo_wins_a_tie_and_third_place_is_played(cast):
    add_pack(cast, '[settings]\nfree_fan_factor = 5\nsells_fan_factor = false\nbounties = "kills"')
    league_rule(cast, 'when = "end"; places = [3]; then = [{ gold = 20_000 }, { trophy = "Tin" }]')
    teams = c.field_of(cast, 4)
    assert cast.team("Team 3").fan_factor == 5
    cast.start_season()
    stake_bounty(**c.boss(cast), player=numbered(cast.orcs, 1), backer=None, amount=10 * K)
    c.set_terms(cast, cast.competition, tie_breaks=["lower_elo"])
    cup = c.add(cast, "Cup", "cup", teams[:2])
    c.decide(cast, c.to_play(cup.stages.get()).get(), cast.orcs)
    assert list(cast.table()) == ["Humans", "Team 3", "Team 4", "Orcs"]
    sideline(cast, cast.orcs)
    play_offs = c.then(cast, cast.competition, "knock_out", third_place=True)
    c.set_terms(cast, cast.competition, stage=play_offs, heals_at_the_start=True)
    c.play_out(cast, c.draw_it(cast, play_offs, cancel_unplayed=True))
    assert not numbered(cast.orcs, 1).misses_next_game
    assert (holders(cast), rows(cast.humans, "Ours")) == ({"Tin": "Humans"}, [20 * K])
    assert cast.findings() == []


def test_warmongers_three_meetings_at_most_and_none_straight_after_another(cast):
    a, b, third = c.field_of(cast, 3)
    cast.start_season(legs=0)
    c.set_limits(cast, cast.competition, to_qualify=10, before_a_rematch=1, meetings=3)
    for _ in range(3):
        c.decide(cast, c.arrange(cast.stage, a, b), a)
        with pytest.raises(Refused, match=r"before they meet|3 times at most"):
            c.arrange(cast.stage, a, b)
        for team in (a, b):
            c.decide(cast, c.arrange(cast.stage, team, third), team)
    with pytest.raises(Refused, match="Two teams meet 3 times at most"):
        c.arrange(cast.stage, a, b)
    with pytest.raises(Refused, match="It needs two teams, and has 0"):
        start_playoffs(**c.boss(cast), competition=cast.competition, size=2, neutral_final=False)
    end_competition(**c.boss(cast), competition=cast.competition)
    assert c.champion(cast.competition) == a


def test_crusader_cup_a_first_match_does_no_lasting_harm(cast):
    add_pack(cast, "[settings]\nfree_fan_factor = 5\nsells_fan_factor = false")
    league_rule(
        cast, 'when = "before"; who = "both"; if.first_match = true; then = [{ unharmed = true }]'
    )
    new = cast.add_team("New")
    with pytest.raises(Refused, match="sells none"):
        trade_asset(**as_(new.coach), team=new, asset="fan_factor", buying=True)
    for status in ("active", "dead"):
        cast.match(cast.orcs, new).kick_off().hurt("away", 2, "dead").finish()
        assert new.players.get(number=2).status == status
