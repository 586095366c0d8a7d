"""A member goes while another request still counts on him."""

from contextlib import suppress
from functools import partial

import pytest

from pbbl.core.refusals import Refused
from pbbl.leagues.api_tokens import make_token
from pbbl.leagues.models import ApiToken, Member
from pbbl.leagues.services.members import set_commissioner
from pbbl.site.leaving import delete_account
from pbbl.site.returning import ask_to_return, readmit_member, refuse_return
from pbbl.teams.models import Team
from pbbl.teams.services.identity import hand_over, remove_member
from tests.support.cast import Cast, as_
from tests.support.racing import all_at_once

ROUNDS = 6


@pytest.fixture
def cast(transactional_db):
    return Cast()


def succeeds(call):
    with suppress(Refused):
        call()
        return True
    return False


def race(*calls):
    return all_at_once([partial(succeeds, call) for call in calls])


def removal(cast, member):
    return partial(remove_member, **as_(cast.commissioner), member=member)


def deletion(cast, member):
    return partial(delete_account, user=member.user, with_writing=False)


def handing_over(cast, member):
    return partial(hand_over, **as_(cast.commissioner), team=cast.orcs, coach=member)


def appointing(cast, member):
    return partial(set_commissioner, **as_(cast.commissioner), member=member, is_commissioner=True)


def making_a_token(cast, member):
    return partial(make_token, **as_(member), name="Bot", digest=member.name)


NEEDS_HIM = [handing_over, appointing, making_a_token]


def assert_nothing_rests_on_a_removed_member():
    assert not Team.objects.filter(is_retired=False, coach__was_removed=True).exists()
    assert not Member.objects.filter(is_commissioner=True, user=None).exists()
    assert not ApiToken.objects.filter(member__user=None).exists()


@pytest.mark.parametrize("going", [removal, deletion])
@pytest.mark.parametrize("needing", NEEDS_HIM)
def test_at_the_same_moment(cast, going, needing):
    for number in range(ROUNDS):
        member = cast.add_member(f"leaver-{number}")
        assert any(race(going(cast, member), needing(cast, member)))
        assert_nothing_rests_on_a_removed_member()


@pytest.mark.parametrize("needing", NEEDS_HIM)
def test_by_a_request_that_read_him_just_before(cast, needing):
    member = cast.add_member("leaver")
    late = needing(cast, member)
    removal(cast, member)()
    assert not succeeds(late)


def test_two_commissioners_who_stand_each_other_down_leave_one(cast):
    appointing(cast, cast.orcs.coach)()
    one, other = cast.league.commissioners()
    race(
        partial(set_commissioner, **as_(one), member=other, is_commissioner=False),
        partial(set_commissioner, **as_(other), member=one, is_commissioner=False),
    )
    assert cast.league.commissioners().count() == 1


def test_asking_twice_tells_once_and_two_answers_leave_no_request(cast):
    member = cast.add_member("leaver")
    removal(cast, member)()
    race(*[partial(ask_to_return, by=member.user, invite=cast.league.invites.get())] * 4)
    assert cast.commissioner.unread == 1
    answers = (readmit_member, refuse_return)
    race(*(partial(answer, **as_(cast.commissioner), member=member) for answer in answers))
    assert cast.league.roll_call().get(user=member.user).return_request == ""
    assert cast.commissioner.unread == 0
