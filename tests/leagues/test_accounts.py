from uuid import uuid4

import pytest
from django.test import Client

from pbbl.accounts.models import SiteSettings, User
from pbbl.core.refusals import Refused
from pbbl.leagues.models import League
from pbbl.leagues.services.members import set_commissioner
from tests.support.cast import as_, client_for

LEAGUE = {"name": "Tuesday Club", "preset": "stadiums-matter", "is_public": "True"}


def sign_up(username):
    client = Client()
    client.post("/accounts/signup/", {"username": username, "password1": "two-skulls-again"})
    return client


def test_the_first_account_owns_the_site_and_alone_may_found_a_league(db):
    first, second = sign_up("first"), sign_up("second")
    assert SiteSettings.objects.get().owner.username == "first"
    assert second.post("/leagues/new/", LEAGUE).status_code == 403
    assert second.post("/site/", {"founders": "anyone"}).status_code == 403
    assert first.post("/leagues/new/", LEAGUE).url == "/l/tuesday-club/"
    assert League.objects.get().rules.fans == "classic"


@pytest.mark.parametrize(
    "choice", [{"founders": "anyone"}, {"founders": "chosen", "chosen": "SECOND"}]
)
def test_the_owner_says_who_else_may_found_one(db, choice):
    first, second = sign_up("first"), sign_up("second")
    first.post("/site/", choice)
    assert second.post("/leagues/new/", LEAGUE).status_code == 302


def test_an_account_signs_in_with_its_username(db):
    sign_up("Gorbag")
    client = Client()
    client.post("/accounts/login/", {"login": "gorbag", "password": "two-skulls-again"})
    assert client.session["_auth_user_id"] == str(User.objects.get().pk)


def test_a_whole_club_can_sign_up_from_one_address(db):
    for number in range(30):
        sign_up(f"coach{number}")
    assert User.objects.count() == 30


def test_a_double_tap_founds_one_league_but_a_taken_address_is_refused(db):
    owner, form = sign_up("first"), LEAGUE | {"token": uuid4()}
    assert [owner.post("/leagues/new/", form).status_code for _ in range(2)] == [302, 302]
    again = owner.post("/leagues/new/", LEAGUE)
    assert again.status_code == 422
    assert "is taken" in again.text and 'value="Tuesday Club"' in again.text
    assert League.objects.count() == 1


def test_an_invite_works_until_it_is_revoked(cast):
    link, boss = cast.league.invites.get().get_absolute_url(), client_for(cast.commissioner)
    boss.post(cast.url("revoke_invite"), {"confirmed": "yes"})
    assert client_for(cast.stranger).post(link).status_code == 404
    boss.post(cast.url("make_invite"))
    fresh = cast.league.invites.get(is_revoked=False).get_absolute_url()
    assert client_for(cast.stranger).post(fresh).url == cast.url("new_team")
    assert cast.league.members.filter(user=cast.stranger, is_commissioner=False).exists()


def test_only_commissioners_see_the_invite_link(cast):
    token = cast.league.invites.get().token
    assert token in client_for(cast.commissioner).get(cast.url("members")).text
    for page in ("members", "log"):
        assert token not in client_for(cast.orcs.coach).get(cast.url(page)).text


def test_a_league_may_have_several_commissioners_but_never_none(cast):
    founder = cast.commissioner
    with pytest.raises(Refused, match="needs a commissioner"):
        set_commissioner(**as_(founder), member=founder, is_commissioner=False)
    set_commissioner(**as_(founder), member=cast.orcs.coach, is_commissioner=True)
    set_commissioner(**as_(cast.orcs.coach), member=founder, is_commissioner=False)
    assert list(cast.league.members.filter(is_commissioner=True)) == [cast.orcs.coach]


def test_a_league_can_be_made_members_only(cast):
    boss = client_for(cast.commissioner)
    boss.post(cast.url("league_details"), {"name": "Secret Society", "is_public": "False"})
    assert Client().get(cast.url("league")).status_code == 404
    assert "Secret Society" not in Client().get("/").text
    assert "Secret Society" in boss.get("/").text


def test_an_expired_login_redirects_the_whole_page(cast):
    response = Client().post(cast.url("new_team"), headers={"HX-Request": "true"})
    assert response["HX-Redirect"].startswith("/accounts/login/")


def test_a_league_can_be_founded_on_the_core_rules_alone(cast):
    form = LEAGUE | {"preset": "core-rules"}
    assert client_for(cast.commissioner).post("/leagues/new/", form).status_code == 302
    rules = League.objects.get(name=LEAGUE["name"]).rules
    assert not rules.stadiums and not rules.kicking
