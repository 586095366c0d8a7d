"""The background work of seasons: the end of a close, reminders, and contingent leaders."""

from datetime import timedelta

from pbbl.competition.reminders import remind_coaches
from pbbl.competition.services.contingent_leaders import update_leaders
from pbbl.competition.services.seasons import mark_closed
from pbbl.leagues.jobs import job_task
from pbbl.leagues.models import League, Season
from pbbl.leagues.periodic import periodic_task


@job_task("pbbl.competition.tasks.finish_closing")
def finish_closing(league: League, key: str, *, season_id: int) -> None:
    mark_closed(by=league, key=key, season=league.seasons.get(pk=season_id))


@periodic_task("remind_of_deadlines", every=timedelta(hours=1))
def remind_of_deadlines() -> None:
    for league in League.objects.filter(seasons__status=Season.Status.RUNNING):
        remind_coaches(league)


@periodic_task("keep_the_races", every=timedelta(seconds=10))
def keep_the_leaders() -> None:
    update_leaders()
