from io import StringIO

from django.core.management import call_command

from matches.services.talk import add_comment, tell_story
from pbbl.accounts.models import User
from pbbl.leagues.services.joining import join_league
from pbbl.leagues.services.members import set_commissioner
from pbbl.teams.services.identity import remove_member
from tests.support.cast import Cast, as_, client_for

PASSWORD = "two-skulls-again"


def leave(member, password=PASSWORD, **more):
    user = User.objects.get(pk=member.user_id)
    user.set_password(PASSWORD)
    user.save()
    return client_for(user).post("/accounts/delete/", {"password": password} | more)


def everything_stored():
    call_command("dumpdata", stdout=(dump := StringIO()))
    return dump.getvalue()


def test_the_history_stays_without_his_name(cast):
    coach = cast.orcs.coach
    other = Cast("other")
    was_there = join_league(by=coach.user, invite=other.league.invites.get())
    remove_member(**as_(other.commissioner), member=was_there)
    game = cast.match().kick_off().score("home").finish()
    tell_story(**as_(coach), fixture=game.fixture, side="home", text="We won it.")
    assert "test-orcs" in everything_stored()

    assert "not your password" in leave(coach, "a guess").text
    assert leave(coach).url == "/"
    assert "test-orcs" not in everything_stored()
    assert (cast.table()["Orcs"].won, cast.findings()) == (1, [])
    report = client_for(None).get(cast.url("match", game.fixture.pk)).text
    assert "We won it." in report and f"By Former coach {coach.pk}" in report
    assert cast.orcs.coach in cast.league.roll_call()


def test_he_can_take_his_writing_with_him(cast):
    game = cast.match().finish()
    for coach in (cast.orcs.coach, cast.humans.coach):
        add_comment(**as_(coach), fixture=game.fixture, text=f"From {coach.teams.get()}.")
    leave(cast.orcs.coach, with_writing="on")
    assert [each.text for each in game.fixture.comments.all()] == ["From Humans."]


def test_the_owner_and_the_last_commissioner_hand_over_first(cast):
    boss = cast.commissioner
    assert "You own this site" in leave(boss).text
    handing_over = {"founders": "chosen", "heir": "TEST-orcs", "confirmed": "yes"}
    client_for(cast.commissioner).post("/site/", handing_over)
    assert "only commissioner of The test league" in leave(boss).text
    set_commissioner(**as_(boss), member=cast.orcs.coach, is_commissioner=True)
    assert leave(boss).url == "/"
    assert client_for(cast.orcs.coach).get("/site/status/").status_code == 200


def test_a_commissioner_with_nobody_to_appoint_is_warned(cast):
    other = Cast("other")
    warning = "Nobody can run it once you go, until the site's owner, test-boss, takes it over"
    assert warning not in client_for(other.orcs.coach).get("/accounts/delete/").text
    for coach in (other.orcs.coach, other.humans.coach):
        leave(coach)
    assert warning in client_for(other.commissioner).get("/accounts/delete/").text
    assert leave(other.commissioner).url == "/"
