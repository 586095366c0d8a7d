"""The worked cases of competitions, and row 13 of the house rules' cases."""

import pytest

from pbbl.competition.contingents import season_records
from pbbl.competition.services.draw import draw_fixtures, pair_next_round
from pbbl.competition.services.seasons import open_next_season, start_season
from pbbl.competition.services.stages import qualifiers_for
from pbbl.core.refusals import Refused
from pbbl.rules.money import K
from tests.support import competitions as c
from tests.support.cast import Game, client_for, numbered, roster
from tests.support.own_rules import add_pack, rows


def test_1_a_world_cup_beside_a_running_league(cast):
    teams = c.field_of(cast, 8)
    cast.start_season()
    c.decide(cast, c.to_play(cast.stage).first(), None)
    before = cast.table()
    cup = c.add(cast, "World Cup", "world_cup", teams)
    groups, knock_out = cup.stages.all()
    c.play_out(cast, groups)
    c.draw_it(cast, knock_out)
    places = {row.team: (row.division, row.place) for row in c.table_of(cast, groups).values()}
    assert {(places[each.home_id], places[each.away_id]) for each in c.to_play(knock_out)} == {
        (("Group A", 1), ("Group B", 2)),
        (("Group B", 1), ("Group A", 2)),
    }
    c.play_out(cast, knock_out)
    assert (groups.fixtures.count(), knock_out.fixtures.count()) == (12, 4)
    assert (cast.table(), c.champion(cup)) == (before, cast.orcs)
    for fixture in c.to_play(cast.stage):
        c.decide(cast, fixture, max(fixture.home, fixture.away, key=lambda team: team.pk))
    cast.close_season()
    page = client_for(None).get(cast.url("honours")).text
    assert "World Cup, Season 1 champions" in page and "League, Season 1 champions" in page
    assert (cast.competition.champion.name, cast.findings()) == ("Team 8", [])


def test_2_a_missed_game_is_served_in_the_cup(cast):
    cast.match().kick_off().hurt("away", 4, "miss_next_game").finish()
    cup = c.add(cast, "Cup", "cup", [cast.orcs, cast.humans])
    cast.win(c.to_play(cup.stages.get()).get(), cast.orcs)
    hurt = numbered(cast.humans, 4)
    assert (hurt.appearances.count(), hurt.misses_next_game) == (1, False)
    cast.match().finish()
    assert hurt.appearances.count() == 2


def test_3_a_swiss_of_seven_has_no_rematch_and_no_second_bye(cast):
    teams = c.field_of(cast, 7)
    swiss = c.add(cast, "Swiss", "swiss", teams, rounds=4)
    start_season(**c.boss(cast), season=cast.season)
    stage = swiss.stages.get()
    for played in (1, 2, 3):
        c.play_out(cast, stage)
        assert c.champion(swiss) is None
        pair_next_round(**c.boss(cast), stage=stage, after=played)
    c.play_out(cast, stage)
    meetings = {frozenset(pair) for pair in stage.fixtures.values_list("home", "away")}
    assert (stage.fixtures.count(), len(meetings)) == (12, 12)
    assert sorted(len(entry.byes) for entry in stage.entries.all()) == [0, 0, 0, 1, 1, 1, 1]
    assert (c.champion(swiss), cast.table()["Orcs"].points) == (cast.orcs, 12)


def record(cast, team, opponent, outcomes):
    for outcome in outcomes:
        winner = {"w": team, "d": None, "l": opponent}[outcome]
        c.decide(cast, cast.fixture(team, opponent), winner)


def test_4_share_of_wins_and_matches_to_qualify(cast):
    a, b, other = c.field_of(cast, 3)
    cast.start_season(legs=0)
    c.set_terms(cast, cast.competition, ranking="share")
    record(cast, a, other, "wwwd")
    record(cast, b, other, "wwwwwll")
    assert [(name, row.share_shown) for name, row in cast.table().items()][:2] == [
        ("Orcs", "87.5%"),
        ("Humans", "71.4%"),
    ]
    c.set_limits(cast, cast.competition, to_qualify=5)
    page = client_for(None).get(cast.url("table")).text
    assert page.count("Too few matches to qualify") == 1 and "87.5%" in page
    final = c.then(cast, cast.competition, "knock_out", last_place=2)
    assert [each.team for each in qualifiers_for(final, cast.league.rules)] == [b.pk, other.pk]
    assert qualifiers_for(final, cast.league.rules, waive=True)[0].team == a.pk


def test_5_the_best_three_results(cast):
    cast.start_season(legs=0)
    c.set_terms(cast, cast.competition, ranking="best", best_results=3)
    record(cast, cast.orcs, cast.humans, "wwdlw")
    assert (cast.table()["Orcs"].points, cast.table()["Orcs"].played) == (9, 5)


def test_6_a_death_with_no_lasting_harm(cast):
    undead = cast.add_team("Undead", "undead")
    cast.start_season(legs=0)
    c.set_terms(cast, cast.competition, lasting_harm=False)
    game = cast.match(undead, cast.humans).kick_off().hurt("away", 2, "dead").finish()
    victim = numbered(cast.humans, 2)
    assert victim.name in game.fixture.result.report
    assert numbered(undead, 1).appearances.get().casualties == 1 and numbered(undead, 1).spp >= 2
    assert (victim.injuries, victim.misses_next_game, len(roster(undead).squad)) == ([], False, 11)
    records = season_records(cast.season, cast.league.rules)
    assert {(each.deaths_suffered, each.played) for each in records} == {(0, 0)}


def test_7_a_derby_is_worth_five(cast):
    cast.start_season()
    derby = c.to_play(cast.stage).get()
    terms = {"terms-win_points": 5, "terms-draw_points": 2, "terms-title": "Derby"}
    client_for(cast.commissioner).post(
        cast.url("rule_on_fixture", derby.pk), terms | {"errand": "terms"}
    )
    cast.win(derby, cast.humans)
    assert cast.table()["Humans"].points == 5
    assert "Derby: 5 points for a win" in client_for(None).get(cast.url("table")).text


def test_8_two_other_matches_before_a_rematch(cast):
    a, b, third, fourth = c.field_of(cast, 4)
    cast.start_season(legs=0)
    stage = cast.stage
    c.set_limits(cast, cast.competition, before_a_rematch=2)
    for opponent in (b, third):
        c.decide(cast, c.arrange(stage, a, opponent), a)
    with pytest.raises(Refused, match="Orcs must play 1 more match before"):
        c.arrange(stage, a, b)
    c.decide(cast, c.arrange(stage, a, fourth), a)
    with pytest.raises(Refused, match="Humans must play 2 more matches before"):
        c.arrange(stage, a, b)
    for opponent in (third, fourth):
        c.decide(cast, c.arrange(stage, b, opponent), b)
    assert c.arrange(stage, a, b).kind == "league"


def test_9_the_next_draw_offers_two_up_and_two_down(cast):
    teams = c.field_of(cast, 8)
    divisions = {team.pk: "First" if n < 4 else "Second" for n, team in enumerate(teams)}
    draw_fixtures(**c.boss(cast), season=cast.season, legs=1, divisions=divisions)
    start_season(**c.boss(cast), season=cast.season)
    c.replan(cast, cast.stage, up_and_down=2)
    c.play_out(cast, cast.stage)
    cast.close_season()
    open_next_season(**c.boss(cast))
    form = client_for(cast.commissioner).get(cast.url("draw", 2)).context["form"]
    assert [form[f"division-{team.pk}"].value()[0] for team in teams] == [*"FFSSFFSS"]


PRIZES = """
[[competition]]
name = "Cup"
[[competition.rule]]
name = "First prize"
when = "end"
places = [1]
then = [{ gold = 100_000 }, { trophy = "The Pot" }]
[[competition.rule]]
name = "Second prize"
when = "end"
places = [2]
then = [{ gold = 50_000 }]
"""


def a_cup_with_prizes(cast):
    cast.start_season()
    add_pack(cast, PRIZES)
    cup = c.add(cast, "Cup", "cup", [cast.orcs, cast.humans])
    final = c.to_play(cup.stages.get()).get()
    return cup, cast.win(final, cast.orcs), "home" if final.home == cast.humans else "away"


def test_house_rules_13_a_corrected_final_moves_both_prizes(cast):
    cup, final, humans = a_cup_with_prizes(cast)
    assert (rows(cast.orcs, "prize"), rows(cast.humans, "prize")) == ([100 * K], [50 * K])
    cast.set_treasury(cast.orcs, 20 * K)
    final.open_draft(cast.commissioner).score(humans).score(humans).answer_the_rest()
    url = cast.url("review_correction", final.fixture.pk, final.match.pk)
    page = client_for(cast.commissioner).get(url).text
    assert "The title goes to Humans, not Orcs." in page and "short, which is forgiven" in page
    assert (page.count("Taken back: "), page.count("Given: ")) == (2, 2)
    final.correct()
    assert (c.champion(cup), cast.orcs.treasury) == (cast.humans, 0)
    assert rows(cast.humans, "prize") == [50 * K, -50 * K, 100 * K]
    assert "Humans are the champions of Cup" in cast.league.posts.get(kind="notice").title
    assert cast.findings() == []


def test_a_void_final_reopens_the_cup_and_its_prizes_wait_for_a_match(cast):
    cup, final, _ = a_cup_with_prizes(cast)
    final.void(cast.commissioner)
    assert (c.champion(cup), cup.ending, sum(rows(cast.orcs, "prize"))) == (None, "", 0)
    assert not cast.league.posts.filter(kind="notice").exists()
    elves = cast.add_team("Elves", "elf")
    friendly = Game(c.arrange(None, cast.orcs, elves))
    c.decide(cast, c.to_play(cup.stages.get()).get(), cast.orcs)
    assert (c.champion(cup), sum(rows(cast.orcs, "prize"))) == (cast.orcs, 0)
    friendly.finish()
    assert (sum(rows(cast.orcs, "prize")), cast.findings()) == (100 * K, [])
