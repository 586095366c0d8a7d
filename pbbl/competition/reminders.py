"""Telling coaches that a round's date is near, or that they play tomorrow."""

from datetime import timedelta

from django.utils import timezone

from matches.models import Fixture, MatchTime
from matches.queries import fixtures_of
from matches.services.arranging import subjects_of
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import League, Season
from pbbl.press.notifications import Kind, notify_members

NOTICE = timedelta(days=2)
MORNING = timedelta(hours=9)  # No reminder of a time comes earlier in the day.


def remind_coaches(league: League) -> None:
    _remind_of_deadlines(league)
    _remind_of_agreed_times(league)


def _remind_of_deadlines(league: League) -> None:
    today = league.today()
    unplayed = fixtures_of(league).filter(
        status=Fixture.Status.OPEN, season__status=Season.Status.RUNNING
    )
    for fixture in unplayed.filter(due_on__range=(today, today + NOTICE)):  # type: ignore[misc]
        day = fixture.starts_at and timezone.localdate(fixture.starts_at, league.zone)
        if day and fixture.due_on and today <= day <= fixture.due_on:
            continue
        subject = f"due-{fixture.pk}-{fixture.due_on}"
        text = f"{fixture} is to be played {fixture.when}."
        with league_lock(league.pk):
            _tell_both(league, fixture, kind=Kind.DEADLINE, subject=subject, text=text)


def _remind_of_agreed_times(league: League) -> None:
    """Today's are included, in case the site was down yesterday."""
    midnight = league.start_of_today()
    if timezone.now() < midnight + MORNING:
        return
    coming = MatchTime.objects.filter(
        fixture__season__league=league,
        fixture__status=Fixture.Status.OPEN,
        status=MatchTime.Status.AGREED,
        starts_at__gt=timezone.now(),
        starts_at__lt=midnight + timedelta(days=2),
    )
    if not coming.exists():
        return
    with league_lock(league.pk):  # Read under it, so that nobody hears of one just called off.
        for time in coming.select_related("fixture__home", "fixture__away"):
            where = f", at {time.place}" if time.place else ""
            text = (
                f"A reminder: {time.fixture} is on {league.time_in_words(time.starts_at)}{where}."
            )
            subject = f"{subjects_of(time.fixture)}reminder-{time.pk}"
            _tell_both(league, time.fixture, kind=Kind.TIME, subject=subject, text=text)


def _tell_both(league: League, fixture: Fixture, *, kind: str, subject: str, text: str) -> None:
    link = league.url("match", fixture.pk)
    notify_members(league, fixture.coach_ids, kind=kind, subject=subject, text=text, link=link)
