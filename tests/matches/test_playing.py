from uuid import uuid4

import pytest

from kicking.models import Kick
from matches.models import Result
from matches.services.events import log_plays, undo_event
from matches.services.settling import confirm_match
from matches.services.starting import call_off_match, start_match
from pbbl.competition.standings import standings
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.models import League
from pbbl.rules.match.plays.feat import Feat
from stadiums.services.purchases import pay_debt
from tests.support.cast import Game, as_, client_for, ground, roster
from tests.support.values import K

HTMX = {"HX-Request": "true"}


def ready_to_confirm(cast):
    game = cast.match().kick_off()
    game.score("home")
    game.whistle()
    return game.answer_the_rest()


def test_a_confirmed_match_pays_scores_and_injures(cast):
    game = cast.match()
    game.answer("fans", 7, "home")
    game.answer("fans", 7, "away")
    game.kick_off().score("home", 2, "field_goal")
    game.hurt("away", 3, "av")
    game.whistle()
    game.answer("winnings", 6, "home")
    game.answer("winnings", 2, "away")
    game.answer("mvp", game.player("home", 2), "home")
    game.finish()

    assert (cast.orcs.treasury, cast.humans.treasury) == (400 * K, 370 * K)
    assert [player.spp for player in roster(cast.orcs).squad[:3]] == [2, 8, 0]
    hurt = roster(cast.humans).squad[2]
    assert (hurt.av, hurt.misses_next_game) == (7, True)
    top, team = standings(cast.season, cast.league.rules)[0]
    assert (team, top.points, top.touchdowns, top.field_goals) == (cast.orcs, 3, 0, 1)
    assert (Kick.objects.get().player.number, cast.findings()) == (2, [])


def test_nothing_counts_until_the_other_coach_confirms(cast):
    game = ready_to_confirm(cast)
    for _ in range(2):
        game.confirm(cast.orcs.coach)
    assert (Result.objects.count(), cast.orcs.treasury) == (0, 330 * K)
    game.confirm(cast.humans.coach)
    assert Result.objects.count() == 1


def test_a_signature_is_for_the_log_as_it_was_shown(cast):
    game = ready_to_confirm(cast)
    game.confirm(cast.orcs.coach)
    shown = game.sequence
    game.score("away", kind="completion")
    with pytest.raises(Refused, match="changed since you looked"):
        confirm_match(**as_(cast.humans.coach), match=game.match, sequence=shown)
    game.confirm(cast.humans.coach)
    assert not Result.objects.exists()


def test_only_a_commissioner_settles_alone(cast):
    game = ready_to_confirm(cast)
    with pytest.raises(Forbidden):
        game.confirm(cast.orcs.coach, for_both=True)
    game.confirm(cast.commissioner)
    assert Result.objects.exists()
    with pytest.raises(Refused, match="already confirmed"):
        game.score("away")


def test_a_commissioner_who_coaches_signs_for_his_own_side(cast):
    game = cast.match(cast.add_team("Own", coach=cast.commissioner)).kick_off()
    game.whistle()
    game.answer_the_rest().confirm(cast.commissioner)
    assert not Result.objects.exists()


def test_an_unfinished_match_cannot_be_confirmed(cast):
    with pytest.raises(Refused, match="needs its final whistle"):
        cast.match().kick_off().confirm(cast.commissioner)


def test_league_case_7_each_coach_logs_his_own_touchdown(cast):
    game = cast.match().kick_off()
    game.score("home", by=cast.orcs.coach)
    game.score("away", by=cast.humans.coach)
    result = game.finish().fixture.result
    assert (result.home_score, result.away_score) == (1, 1)
    assert [each.spp - 5 * each.mvps for each in result.appearances.filter(touchdowns=1)] == [3, 3]


def test_a_play_sent_again_counts_once(cast):
    game = cast.match().kick_off()
    plays = {uuid4(): Feat("touchdown", "home", game.player("home", 1))}
    for _ in range(2):
        log_plays(**as_(game.coach), match=game.match, plays=plays)
    assert game.state.home.score == 1


def test_league_case_10_a_hurt_player_misses_one_match_and_a_journeyman_stands_in(cast):
    first = cast.match().kick_off()
    hurt = first.player("away", 4)
    first.hurt("away", 4, "miss_next_game")
    first.finish()

    second = cast.match().kick_off()
    with pytest.raises(Refused, match="not in this match"):
        second.log(Feat("touchdown", "away", hurt))
    second.score("away", 17)
    second.finish()
    assert cast.humans.players.get(status="journeyman").spp >= 3

    cast.match().finish()
    assert cast.humans.players.get(key=hurt).appearances.count() == 2
    assert not cast.humans.players.filter(status="journeyman").exists()
    assert cast.findings() == []


def test_a_team_in_a_match_is_frozen(cast):
    game = cast.match()
    with pytest.raises(Refused, match="are in a match"):
        cast.buy(cast.humans, "trees")
    with pytest.raises(Refused, match="must finish the match"):
        cast.match()
    assert start_match(**as_(cast.humans.coach), fixture=game.fixture) == game.match


def test_a_change_of_settings_never_alters_a_started_match(cast):
    game = cast.match().kick_off()
    cast.set_rules(field_goal_points=3)
    game.score("home", kind="field_goal")
    assert game.finish().fixture.result.home_score == 1


def test_a_match_that_is_called_off_leaves_no_trace(cast):
    before = roster(cast.humans)
    game = cast.match().kick_off()
    game.hurt("away", 1, "dead")
    for _ in range(2):
        call_off_match(**as_(cast.humans.coach), match=game.match)
    assert cast.humans.in_match
    call_off_match(**as_(cast.orcs.coach), match=game.match)
    assert (roster(cast.humans), cast.humans.in_match) == (before, False)
    assert Game(game.fixture).sequence == 0
    assert cast.findings() == []


def test_a_collapsed_stand_is_out_until_it_is_repaired(cast):
    cast.buy(cast.orcs, "not-so-grandstand")
    game = cast.match().kick_off()
    game.score("away")
    game.answer("stand", 2)
    game.finish()
    unrepaired = cast.match().finish()
    assert (unrepaired.state.gate.seats, unrepaired.state.edges) == (35_000, {})
    pay_debt(**as_(cast.orcs.coach), team=cast.orcs, debt_id=ground(cast.orcs).debts[0].id)
    assert cast.match().kick_off().state.gate.seats == 40_000


def test_a_poll_with_nothing_new_is_a_204_that_reads_no_log(cast, django_assert_num_queries):
    game = cast.match().kick_off()
    game.match.refresh_from_db()
    url, visitor = (
        f"{cast.url('poll_match', game.fixture.pk)}?seen={game.match.stamp}",
        client_for(None),
    )
    with django_assert_num_queries(1):
        assert visitor.get(url, headers=HTMX).status_code == 204
    game.score("home")
    assert "scores a touchdown" in visitor.get(url, headers=HTMX).text


def test_spectators_share_one_drawing_that_has_nothing_of_a_coachs(cast, django_assert_num_queries):
    game = cast.match().kick_off().score("home")
    url = f"{cast.url('watch_match', game.fixture.pk)}?seen=older"
    first = client_for(game.coach).get(url, headers=HTMX).text
    assert "scores a touchdown" in first and "<form" not in first
    with django_assert_num_queries(1):
        assert client_for(None).get(url, headers=HTMX).text == first
    poll = f"{cast.url('poll_match', game.fixture.pk)}?seen=older"
    assert "Log a play" in client_for(game.coach).get(poll, headers=HTMX).text

    League.objects.update(is_public=False)
    assert client_for(cast.stranger).get(url, headers=HTMX).status_code == 404
    assert client_for(cast.commissioner).get(url, headers=HTMX).text == first
    game.undo("touchdown")
    assert "Undone" in client_for(cast.commissioner).get(url, headers=HTMX).text


def test_impossible_dice_are_refused_in_place(cast):
    game = cast.match()
    fans = next(prompt for prompt in game.state.due if prompt.rule == "fans")
    url = cast.url("answer_prompt", game.fixture.pk, game.match.pk)
    response = client_for(game.coach).post(url, {"prompt": fans.key, "total": 13}, headers=HTMX)
    assert response.status_code == 422
    assert "2D6 cannot roll 13" in response.text


def test_a_coach_cannot_call_a_match_off_alone_by_undoing_all_of_it(cast):
    game = cast.match().kick_off()
    for event in game.match.log():
        undo_event(**as_(cast.humans.coach), match=game.match, event=event.id)
    call_off_match(**as_(cast.humans.coach), match=game.match)
    assert cast.humans.in_match
    call_off_match(**as_(cast.commissioner), match=game.match)
    assert not cast.humans.in_match


def test_a_spent_token_with_another_play_is_another_play(cast):
    game, token = cast.match().kick_off(), uuid4()
    for side in ("home", "away", "away"):
        form = {"token": token, "kind": "touchdown", "player": f"{side}:{game.player(side, 1)}"}
        client_for(game.coach).post(cast.url("log_play", game.fixture.pk, game.match.pk), form)
    assert (game.state.home.score, game.state.away.score) == (1, 1)


def test_two_players_can_take_each_other_out(cast):
    game = cast.match().kick_off()
    game.hurt("away", 1, "badly_hurt")
    page = client_for(game.coach).get(cast.url("match", game.fixture.pk)).text
    hurt = f'value="away:{game.player("away", 1)}"'
    assert f'class="tile off" name="player" {hurt}' in " ".join(page.split())
    assert f'name="subject" {hurt}' not in page
    game.hurt("home", 1, "badly_hurt")
    assert game.state.problems == []


def test_a_dispute_takes_back_a_signature_and_reaches_the_inbox(cast):
    game, boss = ready_to_confirm(cast), client_for(cast.commissioner)
    assert "is over, but not confirmed" in boss.get(cast.url("inbox")).text
    game.confirm(cast.humans.coach)
    url = cast.url("dispute_match", game.fixture.pk, game.match.pk)
    client_for(cast.humans.coach).post(url, {"reason": "That was a turnover."})
    game.confirm(cast.orcs.coach)
    assert not Result.objects.exists()
    assert "That was a turnover." in boss.get(cast.url("inbox")).text
