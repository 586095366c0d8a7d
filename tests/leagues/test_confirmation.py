"""What cannot be undone asks first."""

import pytest

from pbbl.accounts.services import owns_site
from pbbl.leagues.services.members import set_commissioner
from tests.support.cast import as_, client_for, ground
from tests.support.reposting import send_again


@pytest.fixture
def one_taps(cast):
    """For each: who taps, where, with what, the words of the loss, and whether it is done."""
    boss, coach, idler = cast.commissioner, cast.orcs.coach, cast.add_member("idler")
    deputy = cast.add_member("deputy")
    set_commissioner(**as_(boss), member=deputy, is_commissioner=True)
    token = coach.api_tokens.create(name="Bot", digest="x")
    return {
        "remove": (
            *(boss, cast.url("remove_member", idler.pk), {}),
            "lets any new account in",
            lambda: idler not in cast.league.roll_call(),
        ),
        "stand down": (
            *(boss, cast.url("set_role", boss.pk), {"role": "coach"}),
            "Only another commissioner can appoint you again",
            lambda: not cast.commissioner.is_commissioner,
        ),
        "stand another down": (
            *(boss, cast.url("set_role", deputy.pk), {"role": "coach"}),
            "test-deputy loses Admin",
            lambda: deputy not in cast.league.commissioners(),
        ),
        "revoke the invite": (
            *(boss, cast.url("revoke_invite"), {}),
            "Nobody can join by this link again",
            lambda: cast.league.invites.get().is_revoked,
        ),
        "revoke a token": (
            *(coach, cast.url("revoke_token", token.pk), {}),
            "is shut out, for good",
            lambda: not coach.api_tokens.exists(),
        ),
        "hand over a team": (
            *(coach, cast.url("hand_over", cast.orcs.pk), {"coach": idler.pk}),
            "You lose Orcs",
            lambda: cast.orcs.coach == idler,
        ),
        "change race": (
            *(coach, cast.url("change_race", cast.orcs.pk), {"race": "dwarf"}),
            "Start Orcs again as Dwarf?",
            lambda: cast.orcs.race_key == "dwarf",
        ),
        "hand over the site": (
            *(boss, "/site/", {"founders": "chosen", "heir": "test-idler"}),
            "only test-idler can hand it back",
            lambda: owns_site(idler.user),
        ),
    }


@pytest.mark.parametrize(
    "action",
    [
        "remove",
        "stand down",
        "stand another down",
        "revoke the invite",
        "revoke a token",
        "hand over a team",
        "change race",
        "hand over the site",
    ],
)
def test_the_first_tap_asks_and_the_second_acts(one_taps, action):
    who, url, form, loss, is_done = one_taps[action]
    client = client_for(who)
    question = client.post(url, form)
    assert loss in question.text
    assert not is_done()
    assert send_again(client, question).status_code == 302
    assert is_done()


def test_a_coach_is_asked_before_he_declines_an_offer(cast):
    cast.match().kick_off().hurt("home", 5, "dead").finish()
    cast.close_season()
    offer = cast.orcs.contingent_offers.get(upgrade="graveyard")
    coach = client_for(cast.orcs.coach)
    question = coach.post(cast.url("answer_offer", cast.orcs.pk, offer.pk), {"decline": ""})
    assert "Orcs cannot have it back" in question.text
    send_again(coach, question)
    offer.refresh_from_db()
    assert offer.status == "declined"


def test_only_a_firing_that_the_coach_cannot_undo_is_asked_about(cast):
    url = cast.url("necromancer", cast.orcs.pk)
    cast.set_ground(cast.orcs, "graveyard")
    question = client_for(cast.commissioner).post(url, {"fire": ""})
    assert "Their coach cannot undo this" in question.text
    assert ground(cast.orcs).pieces[0].has_necromancer
    client_for(cast.orcs.coach).post(url, {"fire": ""})
    assert not ground(cast.orcs).pieces[0].has_necromancer


def test_a_coach_is_asked_before_he_calls_off_a_friendly(cast):
    fixture = cast.fixture()
    cast.season.fixtures.filter(pk=fixture.pk).update(stage=None)
    coach = client_for(cast.orcs.coach)
    question = coach.post(cast.url("cancel_fixture", fixture.pk))
    assert "they need a new challenge" in question.text
    send_again(coach, question)
    fixture.refresh_from_db()
    assert fixture.status == "cancelled"


def test_a_commissioner_is_asked_before_he_throws_a_log_away(cast):
    game, boss = cast.match().kick_off(), client_for(cast.commissioner)
    question = boss.post(cast.url("call_off_match", game.fixture.pk, game.match.pk), {"ruling": ""})
    assert "Nothing that is logged in it will count" in question.text and cast.orcs.in_match
    send_again(boss, question)
    assert not cast.orcs.in_match


def test_what_would_be_refused_is_not_asked(cast):
    boss = client_for(cast.commissioner)
    alone = boss.post(cast.url("set_role", cast.commissioner.pk), follow=True)
    assert "A league needs a commissioner" in alone.text
    coaching = boss.post(cast.url("remove_member", cast.orcs.coach_id), follow=True)
    assert "Hand over or retire Orcs first" in coaching.text


def test_a_refusal_after_the_question_returns_to_the_page_of_the_first_tap(cast):
    boss, idler = client_for(cast.commissioner), cast.add_member("idler")
    url, members = cast.url("remove_member", idler.pk), cast.url("members")
    question = boss.post(url, headers={"Referer": members})
    assert f'href="{members}">Cancel' in question.text
    cast.add_team("Late", coach=idler)
    assert send_again(boss, question, headers={"Referer": url}).url == members
    assert "Hand over or retire Late first" in boss.get(members).text


@pytest.mark.parametrize("page", ["https://elsewhere.example/", "//elsewhere.example", "log"])
def test_cancel_never_leads_off_the_site(cast, page):
    question = client_for(cast.commissioner).post(cast.url("revoke_invite"), {"came_from": page})
    assert 'href="/l/test/">Cancel' in question.text
