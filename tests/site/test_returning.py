"""A removed member needs a commissioner's consent, and is then the same member."""

import pytest

from pbbl.competition.services.entries import retire_team
from pbbl.core.refusals import Refused
from pbbl.leagues.services.joining import join_league
from pbbl.leagues.services.members import set_commissioner
from pbbl.press.models import FeedKey
from pbbl.site.leaving import delete_account
from pbbl.teams.services.identity import remove_member
from pbbl.teams.services.team_imports import bring_in_team
from tests.site.test_leaving import everything_stored
from tests.support.cast import Cast, as_, client_for, roster


@pytest.fixture
def cast(db):
    return Cast(is_public=False)


@pytest.fixture
def removed(cast):
    """The Orcs' coach, as he was before he was removed."""
    coach = cast.orcs.coach
    cast.match().finish()
    cast.close_season()
    coach.api_tokens.create(name="His bot", digest="x")
    FeedKey.objects.create(member=coach)
    bring_in_team(**as_(coach), name="Old Hands", roster=roster(cast.orcs), treasury=0, source="x")
    retire_team(**as_(coach), team=cast.orcs)
    remove_member(**as_(cast.commissioner), member=coach)
    return coach


def link(cast):
    return cast.league.invites.get().get_absolute_url()


def answer(cast, member, word):
    url = cast.url("answer_return", member.pk)
    return client_for(cast.commissioner).post(url, {"answer": word}, follow=True).text


def test_his_old_link_only_lets_him_ask(cast, removed):
    him = client_for(removed)
    assert "Ask to come back" in him.get(link(cast)).text
    assert "have not answered yet" in him.post(link(cast), follow=True).text
    assert "have not answered yet" in him.get("/").text
    assert him.get(cast.url("league")).status_code == 404
    with pytest.raises(Refused, match="must let you back in"):
        join_league(by=removed.user, invite=cast.league.invites.get())


def test_each_commissioner_is_told_once_and_until_one_answers(cast, removed):
    set_commissioner(**as_(cast.commissioner), member=cast.humans.coach, is_commissioner=True)
    for _ in range(2):
        client_for(removed).post(link(cast))
    for commissioner in cast.league.commissioners():
        told = commissioner.notifications.get(kind="members")
        assert told.text == "test-orcs asks to come back."
        assert "Let him back in" in client_for(commissioner).get(told.link).text
    assert cast.commissioner.unread == 1
    answer(cast, removed, "admit")
    assert cast.commissioner.unread == 0
    assert "is a member already" in answer(cast, removed, "refuse")


def test_with_consent_he_is_the_same_member_with_his_old_teams(cast, removed):
    him = client_for(removed)
    him.post(link(cast))
    answer(cast, removed, "admit")
    assert cast.league.members.get(user=removed.user) == removed == cast.orcs.coach
    assert cast.league.members.count() == cast.league.roll_call().count() == 3
    assert "You are back in" in him.get(cast.url("notifications")).text
    assert not removed.api_tokens.exists() and not FeedKey.objects.exists()

    remove_member(**as_(cast.commissioner), member=removed)
    assert "Ask to come back" in him.get(link(cast)).text


def test_a_refusal_stands_until_a_commissioner_thinks_again(cast, removed):
    him = client_for(removed)
    assert "is not asking" in answer(cast, removed, "admit")
    him.post(link(cast))
    answer(cast, removed, "refuse")
    assert "has refused" in him.post(link(cast), follow=True).text
    assert cast.commissioner.unread == 0
    answer(cast, removed, "admit")
    assert him.get(cast.url("league")).status_code == 200


def test_his_request_goes_with_his_account(cast, removed):
    client_for(removed).post(link(cast))
    delete_account(user=removed.user, with_writing=False)
    assert "test-orcs" not in everything_stored()
    assert "is not asking" in answer(cast, removed, "admit")


def test_he_leaves_no_token_and_no_waiting_team(cast, removed):
    assert "His bot" not in client_for(cast.commissioner).get(cast.url("api_tokens")).text
    assert not cast.league.team_imports.exists()


def test_his_retired_team_can_be_handed_to_another(cast, removed):
    form = {"coach": cast.humans.coach_id}
    client_for(cast.commissioner).post(cast.url("hand_over", cast.orcs.pk), form)
    assert cast.orcs.coach == cast.humans.coach


def test_one_who_was_removed_and_joined_afresh_stays_the_newer_member(cast, removed):
    newer = cast.league.members.create(user=removed.user, name=removed.name)
    assert join_league(by=removed.user, invite=cast.league.invites.get()) == newer
