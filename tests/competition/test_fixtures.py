from datetime import UTC, date, datetime

import pytest

from matches.models import Fixture
from matches.queries import involving
from pbbl.competition.contingents import season_records
from pbbl.competition.models import Challenge
from pbbl.competition.services.challenges import challenge
from pbbl.core.refusals import Refused
from pbbl.leagues.models import League
from pbbl.teams.services.identity import remove_member
from pbbl.teams.services.team_imports import bring_in_team
from tests.support.cast import Game, as_, client_for, numbered, roster
from tests.support.reposting import post_and_confirm


@pytest.fixture
def boss(cast):
    return client_for(cast.commissioner)


def grow(cast, size):
    return [cast.orcs, cast.humans, *(cast.add_team(f"Team {n}") for n in range(3, size + 1))]


def pairs(fixtures):
    return [
        (each.round, each.home.name, each.away.name) for each in fixtures.order_by("round", "id")
    ]


def test_divisions_have_their_own_fixtures_and_tables_and_a_team_can_sit_out(cast, boss):
    teams = grow(cast, 5)
    form = {
        f"division-{team.pk}": name
        for team, name in zip(teams, ["North", "South", "north", "South"], strict=False)
    }
    boss.post(cast.url("draw", 1), form | {"legs": 2, f"out-{teams[4].pk}": "on"})
    boss.post(cast.url("start_season", 1))
    assert {frozenset(pair[1:]) for pair in pairs(cast.season.fixtures)} == {
        frozenset({"Orcs", "Team 3"}),
        frozenset({"Humans", "Team 4"}),
    }
    assert [(row.division, row.place) for row in cast.table().values()] == [
        ("North", 1),
        ("North", 2),
        ("South", 1),
        ("South", 2),
    ]
    assert boss.get(cast.url("table")).text.count("<caption") == 2


def test_a_draft_is_pasted_corrected_and_dated(cast, boss):
    grow(cast, 3)
    text = "Round\tHome\tAway\n1\tHumans\tOrcs\n2\tTeam 3\tHumins"
    refused = boss.post(cast.url("write_fixtures", 1), {"text": text})
    assert "Did you mean Humans?" in refused.text and "1\tHumans\tOrcs" in refused.text
    boss.post(cast.url("write_fixtures", 1), {"text": text.replace("Humins", "Humans")})
    assert pairs(cast.season.fixtures) == [(1, "Humans", "Orcs"), (2, "Team 3", "Humans")]

    cast.send_action(cast.url("dates", 1), "spaced", first="2031-03-04", days=14, is_deadline=True)
    boss.post(cast.url("start_season", 1))
    page = client_for(None).get(cast.url("fixtures")).text
    assert "By Tue 18 Mar 2031" in page and "Bye: Team 3" in page
    assert (
        "cannot be done" in boss.post(cast.url("write_fixtures", 1), {"text": "Orcs v Humans"}).text
    )


@pytest.mark.parametrize(
    ("zone", "is_overdue"), [("America/Los_Angeles", False), ("Pacific/Auckland", True)]
)
def test_a_deadline_passes_at_midnight_in_the_leagues_zone(cast, monkeypatch, zone, is_overdue):
    League.objects.update(time_zone=zone)
    cast.start_season()
    cast.send_action(
        cast.url("dates", 1), "each", is_deadline=True, **{"round-1": date(2020, 3, 4)}
    )
    monkeypatch.setattr("django.utils.timezone.now", lambda: datetime(2020, 3, 5, 2, tzinfo=UTC))
    assert ("is overdue" in client_for(cast.commissioner).get(cast.url("inbox")).text) == is_overdue


def test_a_match_belongs_to_its_fixture_not_to_the_pair(cast):
    cast.start_season(legs=2)
    first, second = cast.season.fixtures.order_by("round")
    cast.win(second, cast.orcs)
    assert [each.status for each in cast.season.fixtures.order_by("round")] == ["open", "played"]
    assert not hasattr(first, "result")


def test_league_case_17_a_bye_or_a_forfeit_heals_nobody(cast):
    grow(cast, 5)
    cast.start_season()
    first, forfeited, third, _ = cast.season.fixtures.filter(involving(cast.humans)).order_by(
        "round"
    )
    game = Game(first).kick_off()
    side = "home" if first.home == cast.humans else "away"
    game.hurt(side, 4, "miss_next_game")
    game.finish()
    for fixture in cast.season.fixtures.exclude(involving(cast.humans))[:2]:
        Game(fixture).finish()
    cast.send_action(
        cast.url("rule_on_fixture", forfeited.pk), "forfeit", winner="home", reason="Ill"
    )
    hurt = numbered(cast.humans, 4)
    assert hurt.misses_next_game
    Game(third).finish()
    assert (hurt.appearances.count(), numbered(cast.humans, 4).misses_next_game) == (1, False)


@pytest.mark.parametrize(
    ("winner", "expected"), [("away", [(3, 2, 0), (0, 0, 2)]), ("nobody", [(0, 0, 0)] * 2)]
)
def test_a_forfeit_moves_only_the_table_and_can_be_lifted(cast, winner, expected):
    cast.start_season()
    url, before = cast.url("rule_on_fixture", cast.season.fixtures.get().pk), roster(cast.humans)
    assert cast.send_action(url, "forfeit", winner=winner, reason="No show").status_code == 302
    assert [(row.points, row.scored, row.conceded) for row in cast.table().values()] == expected
    assert (roster(cast.humans), cast.humans.treasury, cast.findings()) == (before, 350_000, [])
    assert "ruled a forfeit" in client_for(None).get(url.removesuffix("ruling/")).text
    cast.send_action(url, "reopen")
    assert [row.played for row in cast.table().values()] == [0, 0]


def test_a_played_match_cannot_be_reopened_or_forfeited(cast):
    fixture = cast.match().finish().fixture
    for action in ("reopen", "forfeit"):
        cast.send_action(cast.url("rule_on_fixture", fixture.pk), action, winner="home", reason="x")
    assert Fixture.objects.get(pk=fixture.pk).result.revision


def test_the_home_side_is_swapped(cast):
    cast.start_season()
    cast.send_action(
        cast.url("rule_on_fixture", cast.season.fixtures.get().pk), "move", swap="on", round=3
    )
    assert pairs(cast.season.fixtures) == [(3, "Humans", "Orcs")]


def test_league_case_19_a_replacement_takes_the_open_fixtures(cast):
    grow(cast, 6)
    cast.start_season()
    own = cast.season.fixtures.filter(involving(cast.orcs)).order_by("round")
    played = list(own[:2])
    opponents = [each.away if each.home == cast.orcs else each.home for each in played]
    for fixture, opponent in zip(played, opponents, strict=True):
        cast.win(fixture, opponent)
    before = [(roster(each), cast.team(each.name).treasury) for each in opponents]

    newcomer = cast.add_team("Newcomer")
    cast.send_action(cast.url("season_changes", 1), "replace", team=cast.orcs, newcomer=newcomer)
    assert list(own.all()) == played
    assert [
        each.round for each in cast.season.fixtures.filter(involving(newcomer)).order_by("round")
    ] == [3, 4, 5]
    assert [(roster(each), cast.team(each.name).treasury) for each in opponents] == before
    table = cast.table()
    assert [table[each.name].points for each in opponents] == [3, 3]
    assert (list(table)[-1], table["Orcs"].has_left, table["Newcomer"].played) == ("Orcs", True, 0)


@pytest.mark.parametrize(("forfeit", "points"), [(True, 3), (False, 0)])
def test_a_team_drops_out(cast, forfeit, points):
    cast.start_season()
    cast.send_action(cast.url("season_changes", 1), "drop", team=cast.orcs, forfeit=forfeit)
    assert cast.table()["Humans"].points == points
    assert not cast.season.fixtures.filter(status="open").exists()
    [record] = season_records(cast.season, cast.league.rules)
    assert (record.team, record.played) == (cast.humans.pk, 0)


def test_a_late_team_takes_the_byes(cast):
    grow(cast, 3)
    cast.start_season()
    late = cast.add_team("Late")
    cast.send_action(cast.url("season_changes", 1), "join", team=late)
    assert [pair[0] for pair in pairs(cast.season.fixtures.filter(involving(late)))] == [1, 2, 3]
    assert "Late" in cast.table()


@pytest.mark.parametrize(
    ("legs", "is_friendly", "points"), [(0, False, 3), (0, True, 0), (1, True, 0)]
)
def test_a_challenge_makes_a_match_and_a_friendly_counts_only_for_the_team(
    cast, legs, is_friendly, points
):
    cast.start_season(legs)
    form = {
        "challenger": cast.orcs.pk,
        "opponent": cast.humans.pk,
        "at_home": False,
        "is_friendly": is_friendly,
    }
    orcs, humans = client_for(cast.orcs.coach), client_for(cast.humans.coach)
    orcs.post(cast.url("challenges"), form)
    assert "Orcs challenge Humans" in humans.get(cast.url("league")).text
    answer = cast.url("answer_challenge", Challenge.objects.get().pk)
    assert orcs.post(answer).status_code == 403
    humans.post(answer)

    fixture = cast.season.fixtures.get(round=None, home=cast.humans)
    cast.win(fixture, cast.orcs)
    assert cast.table()["Orcs"].points == points
    assert cast.orcs.treasury > 330_000 and numbered(cast.orcs, 1).spp >= 3
    assert season_records(cast.season, cast.league.rules)[0].played == (not is_friendly)


def test_league_matches_come_by_challenge_only_in_open_play(cast):
    cast.start_season()
    with pytest.raises(Refused, match="Make it a friendly"):
        challenge(
            **as_(cast.orcs.coach),
            challenger=cast.orcs,
            opponent=cast.humans,
            at_home=True,
            stage=cast.stage,
        )


def test_a_team_that_dropped_out_comes_back_with_its_fixtures(cast):
    own = cast.add_team("Own", coach=cast.commissioner)
    cast.start_season()
    changes = cast.url("season_changes", 1)
    cast.send_action(changes, "drop", team=cast.orcs, forfeit=True)
    assert cast.league.acts.last().on_own_team and cast.table()["Own"].points == 3
    forfeited = cast.season.fixtures.get(involving(own), status="played")
    assert (
        "Bring them back"
        in cast.send_action(cast.url("rule_on_fixture", forfeited.pk), "reopen").text
    )
    cast.send_action(changes, "back", team=cast.orcs)
    assert {(row.points, row.has_left) for row in cast.table().values()} == {(0, False)}
    assert cast.season.fixtures.filter(status="open").count() == 3


def test_a_new_name_moves_no_team_in_the_table(cast):
    cast.start_season()
    cast.league.teams.filter(name="Humans").update(name="Aardvarks")
    assert list(cast.table()) == ["Orcs", "Aardvarks"]


def test_moving_a_fixture_into_a_busy_round_asks_first(cast):
    cast.start_season(legs=2)
    url = cast.url("rule_on_fixture", cast.season.fixtures.get(round=1).pk)
    assert cast.send_action(url, "move", round=2).status_code == 422
    assert cast.send_action(url, "move", round=2, doubling_up="on").status_code == 302


def test_the_inbox_says_when_a_team_leaves_the_draft(cast, boss):
    leaver = grow(cast, 3)[-1]
    boss.post(cast.url("draw", 1), {"legs": 1})
    post_and_confirm(client_for(leaver.coach), cast.url("retire_team", leaver.pk))
    assert "A team has left the draft" in boss.get(cast.url("inbox")).text


def test_an_imported_team_with_no_fixture_retires_and_can_come_back(cast, boss):
    brought = {"name": "Old", "roster": roster(cast.orcs), "treasury": 900_000, "source": "x"}
    team = bring_in_team(**as_(cast.commissioner), **brought).team
    page = boss.post(cast.url("retire_team", team.pk), follow=True)
    team.refresh_from_db()
    assert team.is_retired and "can bring them back" in page.text

    boss.post(cast.url("recall_team", team.pk))
    team.refresh_from_db()
    assert (team.is_retired, team.treasury, len(roster(team).squad)) == (False, 900_000, 11)
    assert cast.findings() == []


def test_a_new_team_is_told_that_it_has_disbanded(cast, boss):
    page = post_and_confirm(boss, cast.url("retire_team", cast.orcs.pk), follow=True)
    assert "Orcs have disbanded" in page.text
    assert [team.name for team in cast.league.teams.all()] == ["Humans"]


def test_a_team_is_brought_out_of_retirement_only_once(cast, boss):
    cast.start_season()
    changes = cast.orcs.changes.count()
    page = boss.post(cast.url("recall_team", cast.orcs.pk), follow=True)
    assert "Orcs are not retired" in page.text
    assert cast.orcs.changes.count() == changes


def test_a_recalled_team_whose_coach_has_left_asks_for_another(cast, boss):
    cast.start_season()
    cast.close_season()
    boss.post(cast.url("retire_team", cast.orcs.pk))
    remove_member(**as_(cast.commissioner), member=cast.orcs.coach)
    assert "hand them over" in boss.post(cast.url("recall_team", cast.orcs.pk), follow=True).text
