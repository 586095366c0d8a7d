import re
from uuid import uuid4

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.core import signing
from django.test import Client

from pbbl.core.refusals import Refused
from pbbl.leagues.password_links import issue_password_link
from pbbl.leagues.services.joining import join_league
from pbbl.leagues.services.members import set_commissioner
from tests.support.cast import Cast, as_, client_for

PASSWORD = "two-skulls-again"
NEW_PASSWORD = dict.fromkeys(["new_password1", "new_password2"], PASSWORD)


def link_on(page):
    return re.search(r'value="http://testserver([^"]+)', page.text)[1]


def commissioners_link(cast, member, **form):
    return link_on(client_for(cast.commissioner).post(cast.url("password_link", member.pk), form))


def owners_link(cast, member, **form):
    form["account"] = member.name.upper()
    return link_on(client_for(cast.commissioner).post("/site/password-link/", form))


def works(link):
    return Client().get(link).status_code == 200


either_link = pytest.mark.parametrize("make_link", [commissioners_link, owners_link])


@either_link
def test_a_password_link_works_once(cast, make_link):
    link, visitor = make_link(cast, cast.orcs.coach), Client()
    assert not works(link[:-3] + "/")
    assert visitor.post(link, NEW_PASSWORD).status_code == 302
    assert visitor.session["_auth_user_id"] == str(cast.orcs.coach.user_id)
    assert not works(link)


@either_link
@pytest.mark.parametrize("make_second", [commissioners_link, owners_link])
def test_a_second_link_cancels_the_first(cast, make_link, make_second):
    links = make_link(cast, cast.orcs.coach), make_second(cast, cast.orcs.coach)
    assert [works(link) for link in links] == [False, True]


@either_link
def test_reloading_the_page_cancels_nothing(cast, make_link):
    token = uuid4()
    links = [make_link(cast, cast.orcs.coach, token=token) for _ in range(2)]
    assert [works(link) for link in links] == [True, True]
    assert cast.league.acts.filter(summary__contains="password link").count() == 1


def test_a_link_from_before_links_were_counted_works_until_the_next(cast):
    coach = cast.orcs.coach
    signed = [cast.commissioner.pk, coach.pk, default_token_generator.make_token(coach.user)]
    link = f"/accounts/new-password/{signing.dumps(signed, salt='password-link')}/"
    assert works(link)
    commissioners_link(cast, coach)
    assert not works(link)


def test_only_the_owner_makes_one_for_a_coach_in_two_leagues(cast):
    other, third = Cast("other"), Cast("third")
    coach = other.orcs.coach
    link = commissioners_link(other, coach)
    join_league(by=coach.user, invite=third.league.invites.get())
    assert not works(link)
    with pytest.raises(Refused, match="Ask the site's owner, test-boss"):
        issue_password_link(**as_(other.commissioner), member=coach)
    assert works(owners_link(cast, coach))
    for league in (other, third):
        log = client_for(league.commissioner).get(league.url("log")).text
        assert "owner made a password link for other-orcs" in log

    in_the_owners_league = join_league(by=coach.user, invite=cast.league.invites.get())
    assert works(commissioners_link(cast, in_the_owners_league))


def test_no_link_opens_the_owners_account(cast):
    set_commissioner(**as_(cast.commissioner), member=cast.humans.coach, is_commissioner=True)
    with pytest.raises(Refused, match="site owner's password"):
        issue_password_link(**as_(cast.humans.coach), member=cast.commissioner)
    owner = client_for(cast.commissioner)
    assert "on the server" in owner.post("/site/password-link/", {"account": "test-boss"}).text
    assert "No account is called x" in owner.post("/site/password-link/", {"account": "x"}).text


def test_an_owners_link_ends_when_he_hands_the_site_over(cast):
    link = owners_link(cast, cast.orcs.coach)
    form = {"founders": "chosen", "heir": "test-humans", "confirmed": "yes"}
    client_for(cast.commissioner).post("/site/", form)
    assert not works(link)


def test_a_reset_ends_the_lock_out(cast):
    def sign_in(password):
        return Client().post("/accounts/login/", {"login": "TEST-orcs", "password": password})

    for _ in range(5):
        sign_in("a guess")
    locked_out = sign_in("a guess").text
    assert "Too many failed" in locked_out and "for a password link" in locked_out
    Client().post(commissioners_link(cast, cast.orcs.coach), NEW_PASSWORD)
    assert sign_in(PASSWORD).status_code == 302
