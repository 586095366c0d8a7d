"""The site's owner takes over a league, or removes it."""

import pytest
from django.apps import apps
from django.core.files.storage import default_storage

from pbbl.competition.services.draw import start_playoffs
from pbbl.competition.services.entries import adjust_points
from pbbl.leagues.models import League
from pbbl.leagues.services.joining import join_league
from pbbl.site.leaving import delete_account
from pbbl.teams.services.identity import remove_member
from stadiums.models import Petition
from stadiums.services.petitions import rule_on_petition
from tests.support.cast import Cast, as_, client_for
from tests.support.reposting import send_again
from tests.support.routes import BusyLeague

TAKE_OVER = "/site/leagues/other/take-over/"
REMOVE = "/site/leagues/other/remove/"


@pytest.fixture
def owner(cast):
    return client_for(cast.commissioner)


def test_a_league_that_nobody_runs_is_pointed_out_and_taken_over(owner):
    other = Cast("other", is_public=False)
    for member in (other.orcs.coach, other.humans.coach, other.commissioner):
        delete_account(user=member.user, with_writing=False)
    assert "It has no commissioner" in owner.get("/site/status/").text
    assert "No commissioner" in owner.get("/site/leagues/").text
    question = owner.post(TAKE_OVER)
    assert owner.get(other.url("inbox")).status_code == 404
    for _ in range(2):
        send_again(owner, question)
    assert owner.get(other.url("log")).text.count("Became a commissioner") == 1
    assert owner.get(other.url("inbox")).status_code == 200
    assert "No commissioner" not in owner.get("/site/leagues/").text


def test_its_commissioner_is_told_and_an_owner_once_removed_is_the_same_member(cast, owner):
    other = Cast("other")
    member = join_league(by=cast.commissioner.user, invite=other.league.invites.get())
    remove_member(**as_(other.commissioner), member=member)
    owner.post(TAKE_OVER, {"confirmed": "yes"})
    assert list(other.league.commissioners()) == [other.commissioner, member]
    assert "made himself a commissioner" in other.commissioner.notifications.get().text


def test_a_commissioner_can_do_neither_to_his_own_league(owner):
    boss = client_for(Cast("other").commissioner)
    for url in (TAKE_OVER, REMOVE):
        assert boss.post(url, {"confirmed": "yes", "address": "other"}).status_code == 403


def rows_of_leagues():
    of_the_site = ("accounts", "sessions")
    models = [model for model in apps.get_models() if model._meta.app_label not in of_the_site]
    return {model: list(model.objects.order_by("pk").values()) for model in models}


def test_removing_a_league_takes_all_of_its_rows_and_no_other(
    db, django_capture_on_commit_callbacks
):
    kept = BusyLeague()
    before = rows_of_leagues()
    other = BusyLeague("other")
    boss = other.commissioner
    crest = other.orcs.crest
    other.game.score("home", 3, "field_goal").finish()
    other.game.open_draft(boss).score("away").answer_the_rest().correct()
    petition = Petition.objects.get(team=other.orcs)
    rule_on_petition(**as_(boss), petition=petition, price=None, note="")
    adjust_points(
        **as_(boss), competition=other.competition, team=other.orcs, points=1, reason="Paint."
    )
    start_playoffs(
        **as_(boss),
        competition=other.competition,
        size=2,
        neutral_final=False,
        cancel_unplayed=True,
    )
    final = other.season.fixtures.get(stage__kind="knock_out")
    other.win(final, final.home)

    owner = client_for(kept.commissioner)
    assert "3 teams and 3 results are deleted for good" in owner.get(REMOVE).text
    assert owner.post(REMOVE, {"address": "test"}).status_code == 422
    assert League.objects.count() == 2
    with django_capture_on_commit_callbacks(execute=True):
        assert owner.post(REMOVE, {"address": "other"}).url == "/site/leagues/"
    assert rows_of_leagues() == before
    assert not default_storage.exists(crest) and default_storage.exists(kept.orcs.crest)
    assert client_for(boss).get("/").status_code == 200
