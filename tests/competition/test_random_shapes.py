"""Seeded competitions of random shapes, with teams that come and go, played to their ends."""

from collections import Counter
from contextlib import suppress
from itertools import combinations
from random import Random

import pytest

from pbbl.competition.services import entries, pairing
from pbbl.competition.services.draw import pair_next_round
from pbbl.competition.services.endings import end_competition
from pbbl.competition.services.seasons import start_season
from pbbl.core.refusals import Refused
from tests.support import competitions as c


def come_or_go(cast, competition, teams, chance):
    service, arguments = chance.choice(
        [
            (entries.drop_out, {"forfeit": chance.random() < 0.5}),
            (entries.reinstate, {}),
            (entries.reinstate, {}),
            (
                entries.join_late,
                {"keep_free_wins": True, "division": chance.choice(["", "Group A"])},
            ),
            (entries.replace_team, {"newcomer": chance.choice(teams)}),
        ]
    )
    for team in chance.sample(teams, len(teams)):
        with suppress(Refused):
            return service(**c.boss(cast), competition=competition, team=team, **arguments)
    return None


def run(cast, stage, teams, chance):
    changes = 6
    while True:
        while fixture := c.to_play(stage).first():
            if changes and chance.random() < 0.4:
                changes -= 1
                come_or_go(cast, stage.competition, teams, chance)
                check(stage)
            else:
                winners = [fixture.home, fixture.away, *([None] if stage.has_a_table else [])]
                c.decide(cast, fixture, chance.choice(winners))
        try:
            pair_next_round(**c.boss(cast), stage=stage, after=pairing.rounds_paired(stage))
        except Refused:
            return


def check(stage):
    standing = list(stage.fixtures.exclude(status="cancelled"))
    in_a_round = Counter(
        (each.round, team) for each in standing for team in (each.home_id, each.away_id)
    )
    assert set(in_a_round.values()) <= {1}, "Nobody plays twice in a round."
    entered = list(stage.entries.all())
    present = [each for each in entered if not each.has_left]
    assert all(
        {each.home_id, each.away_id} <= {entry.team_id for entry in present}
        for each in standing
        if each.status == "open"
    )
    if stage.kind == "round_robin":
        seats = {each.team_id: each.seat for each in entered}
        met = Counter(frozenset((seats[each.home_id], seats[each.away_id])) for each in standing)
        for one, other in combinations(present, 2):
            due = stage.plan.legs if one.division == other.division else 0
            assert met[frozenset((one.seat, other.seat))] == due


@pytest.mark.parametrize("seed", range(10))
def test_any_shape_comes_to_an_end(cast, seed):
    chance = Random(seed)
    teams = c.field_of(cast, 7)
    kind = ["round_robin", "round_robin", "round_robin", "swiss", "knock_out"][seed % 5]
    plan = {"kind": kind, "legs": chance.choice([1, 2]), "groups": chance.choice([1, 2])}
    competition = c.add(cast, "Any", "cup", teams[: chance.choice([4, 5])], **plan)
    has_a_second = kind != "knock_out" and chance.random() < 0.6
    if has_a_second:
        second = chance.choice(["round_robin", "swiss", "knock_out"])
        c.then(cast, competition, second, last_place=4, third_place=True, carries_points=True)
    start_season(**c.boss(cast), season=cast.season)
    for stage in competition.stages.all():
        if not stage.is_released:
            stage = c.draw_it(cast, stage)
        run(cast, stage, teams, chance)
        check(stage)
    competition.refresh_from_db()
    if (
        competition.stages.last().entries.filter(has_left=False).count() < 2
        and not competition.ending
    ):
        end_competition(**c.boss(cast), competition=competition)
        competition.refresh_from_db()
    assert competition.ending
    cast.close_season()
    assert cast.findings() == []
