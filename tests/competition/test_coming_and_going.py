"""Teams that leave, join, replace and return, and what must not move under a bracket."""

from collections import Counter
from datetime import timedelta

import pytest

from matches.queries import fixtures_of, involving
from pbbl.competition.services import entries
from pbbl.competition.services.closing import close_season
from pbbl.competition.services.draw import space_dates, start_playoffs
from pbbl.core.refusals import Refused
from tests.support import competitions as c
from tests.support.cast import client_for


def change(cast, service, **arguments):
    service(**c.boss(cast), competition=cast.competition, **arguments)


def rounds_of(cast, team):
    own = cast.stage.fixtures.filter(involving(team), status="open")
    return sorted(own.values_list("round", flat=True))


@pytest.fixture
def six(cast):
    """Six teams that have played round 1."""
    teams = c.field_of(cast, 6)
    cast.start_season()
    for fixture in c.to_play(cast.stage).filter(round=1):
        c.decide(cast, fixture, fixture.home)
    return teams


def test_a_newcomer_takes_the_freed_places_and_one_round_is_added(cast, six):
    change(cast, entries.drop_out, team=cast.orcs, forfeit=False)
    late = cast.add_team("Late")
    change(cast, entries.join_late, team=late)
    assert rounds_of(cast, late) == [2, 3, 4, 5, 6]
    assert Counter(c.to_play(cast.stage).values_list("round", flat=True)) == {
        2: 3,
        3: 3,
        4: 3,
        5: 3,
        6: 1,
    }


def test_after_forfeits_it_warns_of_the_free_wins_and_offers_a_replacement(cast, six):
    change(cast, entries.drop_out, team=cast.orcs, forfeit=True)
    late = cast.add_team("Late")
    url = cast.url("season_changes", 1)
    assert "gave the others 4 free wins" in client_for(cast.commissioner).get(url).text
    assert "replace Orcs instead" in cast.send_action(url, "join", team=late).text
    cast.send_action(url, "replace", team=cast.orcs, newcomer=late)
    assert rounds_of(cast, late) == [2, 3, 4, 5]
    assert {row.played for name, row in cast.table().items() if name != "Late"} == {1}


@pytest.mark.parametrize("is_a_replacement", [False, True])
def test_a_newcomer_gets_no_fixture_that_is_overdue(cast, is_a_replacement):
    c.field_of(cast, 5)
    cast.start_season()
    today = cast.league.today()
    change(cast, space_dates, first=today - timedelta(days=10), days=7, is_deadline=True)
    late = cast.add_team("Late")
    if is_a_replacement:
        change(cast, entries.replace_team, team=cast.orcs, newcomer=late)
    else:
        change(cast, entries.join_late, team=late)
    own = fixtures_of(cast.league).filter(involving(late))
    assert len({each.round for each in own}) == len(own) == (4 if is_a_replacement else 5)
    assert all(each.due_on is None or each.due_on >= today for each in own)


def test_one_who_returns_meets_one_who_joined_meanwhile(cast, six):
    change(cast, entries.drop_out, team=cast.orcs, forfeit=False)
    late = cast.add_team("Late")
    change(cast, entries.join_late, team=late)
    change(cast, entries.reinstate, team=cast.orcs)
    assert c.between(cast.stage, cast.orcs, late).get().status == "open"
    assert all(len(rounds_of(cast, team)) == len(set(rounds_of(cast, team))) == 5 for team in six)


def test_bringing_a_team_back_undoes_its_replacement(cast, six):
    before = list(c.to_play(cast.stage).values_list("id", "round", "home", "away"))
    change(cast, entries.replace_team, team=cast.orcs, newcomer=cast.add_team("Stand-in"))
    change(cast, entries.reinstate, team=cast.orcs)
    assert list(c.to_play(cast.stage).values_list("id", "round", "home", "away")) == before
    assert "Stand-in" not in cast.table()


def test_teams_made_since_a_draw_are_in_the_next(cast):
    out = cast.add_team("Resting")
    boss = client_for(cast.commissioner)
    boss.post(cast.url("draw", 1), {"legs": 1, f"out-{out.pk}": "on"})
    new = cast.add_team("New")
    form = boss.get(cast.url("draw", 1)).context["form"]
    assert (form[f"out-{out.pk}"].value(), form[f"out-{new.pk}"].value()) == (True, False)


def test_the_table_is_fixed_under_the_bracket(cast, six):
    c.play_out(cast, cast.stage)
    change(cast, start_playoffs, size=4, neutral_final=False)
    before = cast.table()
    with pytest.raises(Refused, match="Scrap them first"):
        change(cast, entries.adjust_points, team=six[5], points=30, reason="Paint.")
    with pytest.raises(Refused, match="order of their table is fixed"):
        change(cast, entries.drop_out, team=six[5], forfeit=True)
    with pytest.raises(Refused, match="Scrap them first"):
        c.set_terms(cast, cast.competition, stage=cast.stage, win_points=0)
    cast.set_rules(win_points=0, loss_points=3)
    change(cast, entries.drop_out, team=cast.orcs, forfeit=False)
    assert cast.table() == before
    summary = cast.league.acts.get(kind="drop_out").summary
    assert "1 fixture forfeited" in summary and "cannot be cancelled" in summary


def test_a_season_in_which_nothing_was_played_has_no_champion(cast):
    c.field_of(cast, 4)
    cast.start_season()
    close_season(**c.boss(cast), season=cast.season, unplayed="forfeit")
    assert (cast.competition.ending, cast.competition.champion) == ("close", None)
