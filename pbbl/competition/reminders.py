"""Telling coaches that a round's date is near."""

from datetime import timedelta

from matches.models import Fixture
from matches.queries import fixtures_of
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import League, Season
from pbbl.press.notifications import Kind, notify

NOTICE = timedelta(days=2)


def remind_coaches(league: League) -> None:
    today = league.today()
    unplayed = fixtures_of(league).filter(
        status=Fixture.Status.OPEN, season__status=Season.Status.RUNNING
    )
    for fixture in unplayed.filter(due_on__range=(today, today + NOTICE)):  # type: ignore[misc]
        subject = f"due-{fixture.pk}-{fixture.due_on}"
        link = league.url("match", fixture.pk)
        text = f"{fixture} is to be played {fixture.when}."
        for coach in (fixture.home.coach_id, fixture.away.coach_id):
            with league_lock(league.pk):
                notify(
                    league,
                    member_id=coach,
                    kind=Kind.DEADLINE,
                    subject=subject,
                    text=text,
                    link=link,
                )
