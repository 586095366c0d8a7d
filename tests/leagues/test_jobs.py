import pytest
from django.utils import timezone

from pbbl.celery import app
from pbbl.competition.services.closing import close_season
from pbbl.leagues.jobs import MOST_ATTEMPTS, deliver, ready_jobs, run_ready_jobs
from pbbl.leagues.models import Job
from stadiums.models import Bill
from tests.support.cast import as_, client_for
from tests.support.servers import free_port


@pytest.fixture
def closing(cast):
    cast.buy(cast.orcs, "floodlights")
    cast.start_season()
    close_season(**as_(cast.commissioner), season=cast.season, unplayed="cancel")
    return cast


def let_leases_expire():
    Job.objects.update(leased_until=timezone.now())


def test_a_later_stage_waits_even_if_its_message_comes_first(closing):
    last = Job.objects.latest("stage")
    app.tasks[last.task].run(last.pk)
    assert closing.season.status == "closing"
    assert {job.stage for job in ready_jobs()} == {0}


def test_a_job_that_was_done_but_not_marked_does_nothing_twice(closing):
    run_ready_jobs()
    Job.objects.update(status="waiting")
    let_leases_expire()
    run_ready_jobs()
    assert [bill.amount for bill in Bill.objects.all()] == [7_000]
    assert (closing.season.status, closing.findings()) == ("closed", [])


def test_a_failing_job_is_shown_and_can_be_tried_again(closing):
    job = ready_jobs().first()
    Job.objects.filter(pk=job.pk).update(arguments=job.arguments | {"team_id": 0})
    for _ in range(MOST_ATTEMPTS):
        run_ready_jobs()
        let_leases_expire()
    boss = client_for(closing.commissioner)
    for page in ("manage_season", "inbox"):
        shown = boss.get(closing.url(page)).text
        assert "raise upkeep bills" in shown and "Team matching query does not exist" in shown
        assert closing.url("retry_jobs") in shown

    Job.objects.filter(pk=job.pk).update(arguments=job.arguments)
    boss.post(closing.url("retry_jobs"))
    run_ready_jobs()
    assert closing.season.status == "closed"


def test_a_broker_that_is_down_loses_no_work(
    cast, settings, django_capture_on_commit_callbacks, caplog
):
    cast.start_season()
    settings.CELERY_BROKER_URL = f"redis://127.0.0.1:{free_port()}/0"
    with django_capture_on_commit_callbacks(execute=True):
        close_season(**as_(cast.commissioner), season=cast.season, unplayed="cancel")
    deliver(ready_jobs())  # The next request does not wait for the broker again.
    assert caplog.text.count("The broker is out of reach") == 1
    run_ready_jobs()
    assert cast.season.status == "closed"
