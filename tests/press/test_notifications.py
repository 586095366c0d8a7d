import re
from datetime import timedelta
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from pbbl.leagues.jobs import run_ready_jobs
from pbbl.leagues.models import PeriodicTask
from pbbl.leagues.periodic import run_due_tasks
from pbbl.press.models import Notification, Subscription
from stadiums.services.petitions import ask_for_reduction, rule_on_petition
from tests.support.cast import as_, client_for
from tests.support.servers import free_port

KINDS = Notification.Kind.values


@pytest.fixture
def postbox(settings):
    """What a real mail server on loopback has received."""

    class Postbox(list):
        reply_to_address = "250 OK"

        async def handle_RCPT(self, server, session, envelope, address, options):
            envelope.rcpt_tos.append(address)
            return self.reply_to_address

        async def handle_DATA(self, server, session, envelope):
            self.append(message_from_bytes(envelope.content, policy=policy.default))
            return "250 OK"

    server = Controller(box := Postbox(), hostname="127.0.0.1", port=free_port())
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = server.hostname, server.port
    settings.HAS_MAIL, settings.PUBLIC_URL = True, "https://league.example"
    yield box
    server.stop()


def refuse_a_petition(cast):
    petition = ask_for_reduction(
        **as_(cast.orcs.coach), team=cast.orcs, upgrade="trees", reason="x"
    )
    rule_on_petition(**as_(cast.commissioner), petition=petition, price=None, note="")
    run_ready_jobs()


def test_a_coach_hears_of_each_kind_once(cast):
    refuse_a_petition(cast)
    cast.buy(cast.orcs, "floodlights")
    cast.start_season()
    cast.competition.rounds.create(
        number=1, date=cast.league.today() + timedelta(days=2), is_deadline=True
    )
    for _ in range(2):
        PeriodicTask.objects.all().delete()
        run_due_tasks()
    game = cast.match().kick_off().hurt("home", 1, "dead").whistle().answer_the_rest()
    for coach in (cast.humans.coach, cast.humans.coach, cast.orcs.coach):
        game.confirm(coach)
    cast.close_season()
    told = cast.orcs.coach.notifications.order_by("id")
    assert [each.kind for each in told][:5] == ["petition", "deadline", "result", "bill", "offer"]

    coach = client_for(cast.orcs.coach)
    bill = told.get(kind="bill")
    unread = len(told) - 1  # The result has been confirmed since.
    assert f"Notifications: {unread} new" in coach.get(cast.url("table")).text
    assert coach.post(cast.url("read_notification", bill.pk)).url == bill.link
    assert cast.orcs.coach.unread == unread - 1
    coach.post(cast.url("read_notification", told.last().pk), {"all": ""})
    assert cast.orcs.coach.unread == 0
    assert (
        client_for(cast.humans.coach).post(cast.url("read_notification", told[0].pk)).status_code
        == 404
    )


def test_a_kind_can_be_turned_off(cast):
    coach = client_for(cast.orcs.coach)
    coach.post(cast.url("notifications"), {"shown": ["bill"]})
    refuse_a_petition(cast)
    page = coach.get(cast.url("notifications")).text
    assert ("Refused Orcs" in page, "sends no mail" in page, cast.orcs.coach.unread) == (
        False,
        True,
        0,
    )


def test_mail_goes_only_to_a_confirmed_address_and_only_of_the_kinds_chosen(cast, postbox):
    coach, page = client_for(cast.orcs.coach), cast.url("notifications")
    wishes = {"shown": [], "mailed": KINDS, "email": "orc@league.example"}
    coach.post(page, wishes)
    refuse_a_petition(cast)
    [confirmation] = postbox
    code = re.search(r"\?code=(\S+)", confirmation.get_content())[1]
    assert "not the latest" in coach.post(page, {"code": "é"}, follow=True).text
    coach.post(page, {"code": code})
    refuse_a_petition(cast)
    assert (postbox[1]["To"], postbox[1]["Subject"]) == (
        "orc@league.example",
        "The test league: Refused Orcs a lower price on Trees.",
    )
    assert "https://league.example/l/test/grounds/petitions/" in postbox[1].get_content()
    coach.post(page, wishes | {"mailed": ["bill"]})
    refuse_a_petition(cast)
    assert len(postbox) == 2


@pytest.mark.parametrize(
    ("reply", "words", "job_status"),
    [
        ("250 OK", "Open the link that we mailed", "done"),
        ("550 No such user", "The mail server refused orc@league.example", "done"),
        ("451 Try later", "could not be sent", "waiting"),
    ],
)
def test_the_page_says_what_became_of_the_confirmation(cast, postbox, reply, words, job_status):
    coach, page = client_for(cast.orcs.coach), cast.url("notifications")
    postbox.reply_to_address = reply
    assert "We are sending" in coach.post(page, {"email": "orc@league.example"}, follow=True).text
    run_ready_jobs()
    shown = coach.get(page).text
    assert words in shown
    assert ("that we mailed" in shown) == bool(postbox)
    assert cast.league.jobs.get().status == job_status

    postbox.reply_to_address = "250 OK"
    coach.post(page, {"email": "ork@league.example"})
    run_ready_jobs()
    assert "Open the link that we mailed to ork@" in coach.get(page).text


def test_he_is_told_when_a_confirmed_address_is_refused(cast, postbox):
    coach, page = client_for(cast.orcs.coach), cast.url("notifications")
    Subscription.objects.create(member=cast.orcs.coach, mailed=KINDS, email="orc@league.example")
    postbox.reply_to_address = "550 No such user"
    refuse_a_petition(cast)
    assert "The mail server refused" in coach.get(page).text
    postbox.reply_to_address = "250 OK"
    refuse_a_petition(cast)
    assert "The mail server refused" not in coach.get(page).text


def test_nobody_can_flood_an_address_with_confirmations(cast, postbox):
    coach = client_for(cast.orcs.coach)
    sent = [
        coach.post(cast.url("notifications"), {"email": "orc@league.example"}) for _ in range(6)
    ]
    assert [each.status_code for each in sent] == [302] * 5 + [422]


def test_a_chore_runs_when_it_is_due_and_not_before(db):
    run_due_tasks()
    first = PeriodicTask.objects.get(name="remind_of_deadlines")
    run_due_tasks()
    assert PeriodicTask.objects.get(pk=first.pk).started_at == first.started_at
    PeriodicTask.objects.filter(pk=first.pk).update(
        started_at=first.started_at - timedelta(hours=1)
    )
    run_due_tasks()
    assert PeriodicTask.objects.get(pk=first.pk).started_at > first.started_at
