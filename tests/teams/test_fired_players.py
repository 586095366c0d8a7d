"""A coach takes a fired player back until the next match, and a commissioner at any time."""

import pytest

from pbbl.core.refusals import Forbidden, Refused
from pbbl.rules.teams.draft import Pick
from pbbl.rules.teams.effects import Left, Signed
from pbbl.rules.teams.player import rookie
from pbbl.rules.values import to_json
from pbbl.site.undo import undo_change
from pbbl.teams import journal
from pbbl.teams.firings import fired_players
from pbbl.teams.models import JournalRow
from pbbl.teams.services.market import change_race, hire_player, release_player, take_back_player
from pbbl.teams.services.overrides import bring_back_player, override_gold
from tests.support.cast import as_, client_for, numbered, roster
from tests.support.values import K, position


def fire(team, number):
    player = numbered(team, number)
    release_player(**as_(team.coach), player=player)
    return player


def hire(team, key="lineman"):
    hire_player(**as_(team.coach), team=team, pick=Pick(position(team.race_key, key)))


def take_back(player):
    take_back_player(**as_(player.team.coach), player=player)


def bring_back(cast, player):
    url = cast.url("override_team", player.team_id)
    return cast.send_action(url, "back", player=player, reason="A slip")


@pytest.mark.parametrize("barrier", ["ruling", "close", "start"])
def test_he_is_taken_back_past_what_stops_undo(cast, barrier):
    cast.match().finish()
    before, player = roster(cast.humans), fire(cast.humans, 5)
    if barrier == "ruling":
        override_gold(**as_(cast.commissioner), team=cast.humans, amount=K, reason="x")
    else:
        cast.close_season()
    if barrier == "start":
        cast.start_season()
    coach, treasury = client_for(cast.humans.coach), cast.humans.treasury
    assert journal.next_to_undo(cast.humans) is None
    assert "Take him back" in coach.get(cast.url("player", player.pk)).text
    coach.post(cast.url("take_back", player.pk))
    assert (roster(cast.humans), cast.humans.treasury, cast.findings()) == (before, treasury, [])
    assert "back already" in coach.post(cast.url("take_back", player.pk), follow=True).text


def test_a_refund_is_paid_back_once_however_often_he_comes_and_goes(cast):
    for _ in range(2):
        player = fire(cast.humans, 5)
        page = client_for(cast.humans.coach).get(cast.url("player", player.pk))
        assert "Take him back for 50k" in page.text
        take_back(player)
        assert cast.humans.treasury == 350 * K
    undo_change(**as_(cast.humans.coach), change=journal.next_to_undo(cast.humans))
    assert (len(roster(cast.humans).squad), cast.humans.treasury) == (10, 400 * K)
    cast.set_treasury(cast.humans, 20 * K)
    with pytest.raises(Refused, match="Needs 30k more"):
        take_back(player)


def test_he_needs_room_and_takes_a_free_shirt(cast):
    hire(cast.humans, "ogre")
    ogre = fire(cast.humans, 12)
    hire(cast.humans, "ogre")
    assert "Ogre: 1 at most" in bring_back(cast, ogre).text
    with pytest.raises(Refused, match="Ogre: 1 at most"):
        take_back(ogre)
    fire(cast.humans, 12)
    hire(cast.humans)
    take_back(ogre)
    assert numbered(cast.humans, 13) == ogre


def test_firing_heals_nobody_and_a_correction_still_reaches_him(cast, client):
    game = cast.match().kick_off().hurt("away", 5, "miss_next_game").finish()
    player = fire(cast.humans, 5)
    assert not client.get(f"/api/v1/leagues/test/players/{player.pk}").json()["misses_next_game"]
    take_back(player)
    assert numbered(cast.humans, 5).misses_next_game

    game.open_draft(cast.commissioner).change_answer("injury", "badly_hurt").correct()
    assert (numbered(cast.humans, 5).misses_next_game, cast.findings()) == (False, [])


def test_after_a_match_only_a_commissioner_brings_him_back(cast):
    cast.match().kick_off().score("away", 5, "completion").hurt("away", 5, "av").finish()
    player = fire(cast.humans, 5)
    cast.match().finish()
    treasury, coach = cast.humans.treasury, cast.humans.coach
    assert "Only a commissioner" in client_for(coach).get(cast.url("player", player.pk)).text
    with pytest.raises(Refused, match="has played since"):
        take_back(player)
    with pytest.raises(Forbidden):
        bring_back_player(**as_(coach), player=player, reason="x")

    assert bring_back(cast, player).status_code == 302
    back = numbered(cast.humans, 5)
    assert (back, back.spp, back.av, back.misses_next_game) == (player, player.spp, 7, False)
    assert (cast.humans.treasury, journal.next_to_undo(cast.humans)) == (treasury, None)
    assert f"Brought back {player}. Reason: A slip" in cast.league.acts.latest("id").summary
    assert "back already" in bring_back(cast, player).text
    assert cast.findings() == []


def test_a_commissioner_takes_the_refund_back_too(cast):
    bring_back(cast, fire(cast.humans, 5))
    assert (len(roster(cast.humans).squad), cast.humans.treasury) == (11, 350 * K)


def test_a_raised_player_needs_no_position(cast):
    zombie = rookie(position("undead", "zombie"), id="raised", number=12, name="Bones")
    cast.alter(cast.humans, Signed(zombie))
    take_back(fire(cast.humans, 12))
    assert numbered(cast.humans, 12).name == "Bones"


def test_nobody_returns_from_an_earlier_race_or_from_another_way_of_leaving(cast):
    fire(cast.orcs, 1)
    change_race(**as_(cast.orcs.coach), team=cast.orcs, race="undead")
    take_back(fire(cast.humans, 1))
    cast.alter(cast.humans, Left(numbered(cast.humans, 1).key))
    assert (fired_players(cast.orcs), fired_players(cast.humans)) == ({}, {})


def test_a_firing_that_was_stored_as_leaving_counts(cast):
    player = fire(cast.humans, 5)
    JournalRow.objects.filter(effect__player=player.key).update(effect=to_json(Left(player.key)))
    take_back(player)
    assert (numbered(cast.humans, 5), cast.findings()) == (player, [])
