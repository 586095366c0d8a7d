import re
from uuid import uuid4

from pbbl.leagues.api_tokens import holder_of
from tests.support.cast import client_for


def send(cast, member, token):
    return client_for(member).post(cast.url("api_tokens"), {"name": "Bot", "token": token}).text


def secret_on(page):
    return re.search(r'value="(pbbl_\w+)"', page)[1]


def test_reloading_shows_the_same_token_and_makes_no_other(cast):
    coach, token = cast.orcs.coach, uuid4()
    [secret] = {secret_on(send(cast, coach, token)) for _ in range(2)}
    assert (holder_of(secret), coach.api_tokens.count()) == (coach, 1)
    assert secret_on(send(cast, coach, uuid4())) != secret
    assert secret_on(send(cast, cast.humans.coach, token)) != secret


def test_reloading_does_not_bring_back_a_revoked_token(cast):
    coach, token = cast.orcs.coach, uuid4()
    secret = secret_on(send(cast, coach, token))
    revoke = cast.url("revoke_token", coach.api_tokens.get().pk)
    client_for(coach).post(revoke, {"confirmed": "yes"})
    assert secret not in send(cast, coach, token)
    assert holder_of(secret) is None
