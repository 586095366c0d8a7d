"""Coaches are told what others do to their result, and each can give his side."""

import pytest

from matches.services.correcting import request_correction, turn_down_requests
from matches.services.settling import dispute_match
from tests.support.cast import as_, client_for
from tests.texts.steps import console, words


def told(team):
    return [each.text for each in team.coach.notifications.order_by("id")]


def disputed(cast):
    game = cast.match().kick_off().score("home").whistle().answer_the_rest()
    game.confirm(cast.orcs.coach)
    dispute_match(**as_(cast.humans.coach), match=game.match, reason="He was out of bounds.")
    return game


def test_of_a_correction_and_of_a_void(cast):
    game = cast.match().kick_off().score("home").finish().open_draft(cast.commissioner)
    game.score("home", 2).answer_the_rest().correct()
    game.void(cast.commissioner)
    for team in (cast.orcs, cast.humans):
        assert told(team)[-2:] == [
            "Orcs v Humans (Season 1, round 50) is corrected, and stands at 2–0. Reason: A slip.",
            "Orcs v Humans (Season 1, round 50) is void. Reason: A slip.",
        ]


def test_of_a_result_that_the_commissioner_confirmed_for_them(cast):
    cast.match().kick_off().score("home").whistle().answer_the_rest().confirm(cast.commissioner)
    for team in (cast.orcs, cast.humans):
        assert told(team)[-1] == "The commissioner settled Orcs v Humans at 1–0."


def test_of_a_request_that_is_refused(cast):
    game = cast.match().finish()
    request_correction(**as_(cast.humans.coach), match=game.match, text="We won.")
    turn_down_requests(**as_(cast.commissioner), match=game.match, reason="You did not.")
    assert told(cast.humans)[-1].endswith("stands as it is. Reason: You did not.")


def test_once_that_the_commissioner_changed_a_disputed_report_and_that_he_settled_it(cast):
    game = disputed(cast)
    game.coach = cast.commissioner
    game.undo("touchdown").answer_the_rest().confirm(cast.commissioner)
    for team in (cast.orcs, cast.humans):
        changed, settled = told(team)[-2:]
        assert "has changed the disputed report" in changed and told(team).count(changed) == 1
        assert settled == "The commissioner settled Orcs v Humans at 0–0."


def test_the_other_coach_gives_his_side_and_keeps_his_confirmation(cast):
    game = disputed(cast)
    assert "He was out of bounds." in told(cast.orcs)[-1] and "Give your side" in console(game)
    dispute_match(**as_(cast.orcs.coach), match=game.match, reason="He was in.", is_a_reply=True)
    inbox = words(client_for(cast.commissioner).get(cast.url("inbox")))
    assert "He was out of bounds. The other side: He was in." in inbox
    game.match.refresh_from_db()
    assert game.match.signed_sides == ["home"]
    game.coach = cast.humans.coach
    assert "The other side: “He was in.”" in console(game) and "Give your side" not in console(game)


@pytest.mark.parametrize("is_a_reply", [True, False])
def test_a_second_dispute_takes_back_its_signature_and_a_reply_does_not(cast, is_a_reply):
    game = disputed(cast)
    game.confirm(cast.orcs.coach)
    dispute_match(**as_(cast.orcs.coach), match=game.match, reason="No.", is_a_reply=is_a_reply)
    game.confirm(cast.humans.coach)
    game.match.refresh_from_db()
    assert game.match.status == ("settled" if is_a_reply else "live")
