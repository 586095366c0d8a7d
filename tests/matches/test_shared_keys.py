"""Imported rosters key their players by shirt, so a key says who he is only with his side."""

import pytest

from kicking.models import Kick
from matches.models import Result
from pbbl.rules.kicking import kick as kicks
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.teams.models import Player
from tests.support.cast import client_for, numbered


@pytest.fixture
def game(cast):
    for player in Player.objects.filter(team__in=[cast.orcs, cast.humans]):
        Player.objects.filter(pk=player.pk).update(key=f"arrived-{player.number}")
    return cast.match().kick_off()


def test_a_death_is_not_also_his_opposite_numbers(cast, game):
    game.hurt("away", 5, "dead").finish()
    result = Result.objects.get()
    home, away = result.revision.settlement.sides
    assert [each.number for each in away.performances if each.died_of] == [5]
    assert not any(each.died_of or each.killed_by for each in home.performances)
    assert numbered(cast.orcs, 5).name not in result.report


def test_a_kick_is_not_his_opposite_numbers(cast, game):
    goal = kicks.Kick(kind="field_goal", origin=(24, 8), target=(26, 8))
    game.log(Kicked("home", game.player("home", 2), goal, (12,))).finish()
    kicker = numbered(cast.orcs, 2)
    assert Kick.objects.get().player == kicker
    page = client_for(None).get(cast.url("match", game.fixture.pk))
    assert [name for _, name in page.context["kicks"]()] == [kicker.name]
