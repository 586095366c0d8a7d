from pbbl.competition.services.seasons import mark_closed
from pbbl.leagues.jobs import job_task
from pbbl.leagues.models import League


@job_task
def finish_closing(league: League, key: str, *, season_id: int) -> None:
    mark_closed(by=league, key=key, season=league.seasons.get(pk=season_id))
