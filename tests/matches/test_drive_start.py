"""The start of a drive, what needs no tap to decline, and the dugouts."""

import re

import pytest

from pbbl.core.refusals import Refused
from pbbl.rules.match.plays.sent_off import SentOff
from tests.support import events as e
from tests.support.cast import client_for, numbered
from tests.texts.steps import console, tap

HTMX = {"HX-Request": "true"}


@pytest.fixture
def game(cast):
    """The Reds are to kick off, at a ground with a Grandstand and a Stream."""
    home, away = (cast.add_team(name, kicker=True, apothecaries=1) for name in ("Reds", "Blues"))
    cast.set_ground(home, "grandstand", "stream")
    return cast.match(home, away).answer("toss", "home").answer("toss_choice", "kick").kick_off()


def shown(cast, game, by=None):
    return client_for(by or game.coach).get(cast.url("match", game.fixture.pk))


def steps(cast, game):
    return [line.title for line in shown(cast, game).context["console"].drive_start.steps]


def kick_off(cast, game, dice="", by=None, **fields):
    drawn = shown(cast, game).context["console"]
    form = {
        "board": drawn.drive_start.kick_off.query(),
        "drive": drawn.state.drive_cause,
        "dice": dice,
        "seen": game.sequence,
    }
    url = cast.url("kick_off", game.fixture.pk, game.match.pk)
    return client_for(by or game.coach).post(url, form | fields, headers=HTMX)


def kicks(game):
    return [(each.side, each.outcome) for each in game.state.attempts]


def test_a_later_answer_passes_a_step_over_and_a_play_passes_them_all(cast, game):
    assert steps(cast, game) == ["The home crowd", "The Stream", "Kick-off", "The kick-off table"]
    game.answer("stream", 2)
    assert steps(cast, game) == ["Kick-off", "The kick-off table"]
    assert "The home crowd (2D6)" in console(game)
    game.score("home", kind="completion")
    assert steps(cast, game) == []
    assert "The kick-off table (2D6)" in console(game)


def test_it_offers_the_kicker_and_then_his_last_squares_in_this_match_and_the_next(cast, game):
    kicker = numbered(cast.team("Reds"), 11)
    assert f"11 {kicker} kicks off From 12, 8 at 17, 8." in console(game)
    board = f"?kind=kickoff&player=home:{game.player('home', 11)}&x=11&y=6&tx=18&ty=9"
    kick_off(cast, game, "12-0-", board=board)
    assert "From 11, 6 at 18, 9." in console(game.score("home"))
    assert "From 12, 8 at 17, 8." in console(game.score("away"))
    game.finish()
    rematch = cast.match(cast.team("Reds"), cast.team("Blues")).answer("toss", "home")
    assert "From 11, 6 at 18, 9." in console(rematch.answer("toss_choice", "kick").kick_off())


def test_with_no_toss_it_asks_who_kicks(cast):
    assert re.search(r"Who kicks off\? .*? Orcs Humans", console(cast.match().kick_off()))


def test_a_reroll_takes_the_place_of_the_kick_but_the_other_phones_first_stands(cast, game):
    before = game.sequence
    kick_off(cast, game, "2-0-")
    assert "2 is a fumble. Re-roll it." in console(game)
    kick_off(cast, game, "2-9-", seen=before)
    assert kicks(game) == [("home", "lands")]
    late = kick_off(cast, game, "2-2-", by=game.fixture.away.coach, seen=before)
    assert "the first stands" in late.text and kicks(game) == [("home", "lands")]


def test_the_sites_dice_roll_once_however_often_the_tap_is_sent(cast, game):
    board = shown(cast, game).context["console"].drive_start.kick_off.query()
    for _ in range(3):
        kick_off(cast, game, do="roll", token="1" * 32, board=board, seen=0)
    assert len(kicks(game)) == 1 and game.state.struck == []


def test_a_kick_off_from_a_page_of_an_earlier_drive_is_refused(cast, game):
    game.score("home")
    assert "That drive is over." in kick_off(cast, game, "9-0-", drive="").text


def test_a_touchback_and_a_kick_off_are_not_both_logged(cast, game):
    kick_off(cast, game, "9-0-")
    with pytest.raises(Refused, match="logged already"):
        game.log(e.Touchback())
    game.score("home").log(e.Touchback())
    with pytest.raises(Refused, match="logged already"):
        game.log(e.Kicked("home", game.player("home", 1), bare_kind="kickoff"))


def test_a_kick_off_at_a_wall_is_no_touchback_until_the_wall_is_rolled(cast):
    cast.set_rules(wall_stops="any_kick")
    cast.set_ground(cast.orcs, "walled-sidelines")
    game = cast.match().answer("toss", "home").answer("toss_choice", "kick").kick_off()
    board = f"?kind=kickoff&player=home:{game.player('home', 1)}&x=12&y=5&tx=18&ty=5"
    kick_off(cast, game, "7-6-", board=board)
    assert kicks(game) == [("home", "unknown")] and "the wall is rolled at the table" in game.told
    kick_off(cast, game, "7-6-3-4-2-", board=board)
    assert kicks(game) == [("home", "lands")] and "off the wall to 15, 3." in game.told


def test_going_on_declines_the_apothecary_and_the_coach_can_come_back(cast, game):
    game.hurt("home", 2, "dead")
    assert game.due == [] and [each.rule for each in game.state.follow_ups] == ["apothecary"]
    game.score("away").whistle().answer_the_rest()
    assert game.state.can_be_confirmed and game.state.home.dead
    assert re.search("Passed over .*Apothecary for", console(game))
    game.answer("apothecary", "badly_hurt").answer("treatment", "badly_hurt").finish()
    assert numbered(cast.team("Reds"), 2).status == "active"


def test_the_winner_keeps_his_winnings_by_going_on(cast, game):
    game.score("home").whistle().answer("winnings", 1, "home").answer_the_rest()
    assert "Roll the winnings again, Reds?" in console(game) and game.state.can_be_confirmed


def test_a_turn_leaves_the_offer_to_argue_in_view(game):
    game.log(e.SentOff("home", game.player("home", 2))).log(e.Turn(2)).log(e.Turn(3))
    assert [each.rule for each in game.state.follow_ups] == ["argue", "drift"]


def test_a_dugout_shows_who_is_off_and_what_is_left(cast, game):
    game.answer("kick_off", 2).hurt("away", 2, "ma").log(
        e.KnockedOut("away", game.player("away", 3))
    )
    game.log(e.SentOff("away", game.player("away", 4))).answer("argue", 1).answer("bribe", "no")
    tap(game, kind="reroll", side="away")
    hurt, out_cold, sent_off = (numbered(cast.team("Blues"), number) for number in (2, 3, 4))
    assert (
        "Blues 1 re-roll · 1 Bribe · 1 apothecary left Use a re-roll "
        f"Hurt: 2 {hurt} Knocked out: 3 {out_cold} Sent off: 4 {sent_off}"
    ) in console(game)
    game.log(e.RerollUsed("away"))
    with pytest.raises(Refused, match="no re-roll left"):
        game.log(e.RerollUsed("away"))
    assert "Blues 2 re-rolls" in console(game.log(e.NewHalf(2)))


def test_a_coach_says_once_that_he_rolls_real_dice(cast, game):
    coach = client_for(game.coach)
    board = cast.url("league_kick_board") + "?x=22&y=8"

    def faces_are_open():
        in_the_match = re.search(r'<details id="own-\w+" open>', shown(cast, game).text)
        on_the_board = re.search(r"<details open>\s*<summary>Our own", coach.get(board).text)
        return bool(in_the_match), bool(on_the_board)

    game.hurt("home", 2, "dead")
    assert faces_are_open() == (False, False)
    coach.post(cast.url("choose_dice", game.fixture.pk, game.match.pk), {"dice": "real"})
    assert faces_are_open() == (True, True)


def test_the_other_phone_replaces_only_a_kick_off_that_it_showed(cast, game):
    kick_off(cast, game, "9-0-")
    away = game.fixture.away.coach
    assert "the first stands" in kick_off(cast, game, "2-0-", by=away).text
    kick_off(cast, game, "2-0-", by=away, shown=game.state.kick_off.id)
    assert kicks(game) == [("home", "touchback")]


def test_a_kick_off_that_waited_is_not_a_drives_second(cast, game):
    board = shown(cast, game).context["console"].drive_start.kick_off.query()
    waiting = {"board": board, "drive": "", "seen": game.sequence, "tapped_at": 1}
    kick_off(cast, game, "9-0-", by=game.fixture.away.coach)
    game.score("away")
    assert "the first stands" in kick_off(cast, game, "10-0-", **waiting).text
    assert kicks(game) == [("home", "lands")]


def test_going_on_leaves_a_player_sent_off_until_his_coach_comes_back_to_argue(cast):
    cast.set_ground(cast.orcs, "terracing")
    game = cast.match().kick_off()
    offender = game.state.home.players[game.player("home", 2)]
    game.log(SentOff("home", offender.id)).score("away", kind="completion")
    assert game.state.home.dugout == {"Sent off": [offender]}
    assert f"Argue the call for {offender}?" in console(game)
    assert game.answer("argue", 6).state.home.dugout == {}


def test_one_who_plays_on_must_have_won_the_appeal_that_was_not_entered(cast):
    cast.set_ground(cast.orcs, "terracing")
    game = cast.match().kick_off()
    game.log(SentOff("home", game.player("home", 2))).score("home", 2)
    assert (game.state.home.dugout, game.state.problems) == ({}, [])


def test_a_dugout_tells_the_dead_from_the_hurt(game):
    game.hurt("home", 2, "dead").hurt("home", 3, "badly_hurt")
    assert list(game.state.home.dugout) == ["Dead", "Hurt"]


def test_the_timeline_has_the_kick_off_and_its_dice_before_the_table(cast, game):
    kick_off(cast, game, "12-0-")
    kick, table = game.answer("kick_off", 9).state.timeline[-2:]
    assert (kick.kind, kick.dice, table.kind) == ("kick", "Dice: 12", "kick_off")


def test_to_confirm_is_to_keep_the_winnings(cast, game):
    game.score("home").answer_the_rest().whistle().answer("winnings", 2, "home").answer_the_rest()
    assert [each.rule for each in shown(cast, game).context["console"].prompts] == [
        "winnings_again"
    ]
    game.confirm(game.coach)
    assert shown(cast, game).context["console"].prompts == []
