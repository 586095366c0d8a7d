"""The jobs of a season's close: raising upkeep bills and making contingent offers."""

from pbbl.leagues.jobs import job_task
from pbbl.leagues.models import League
from pbbl.rules.stadiums.contingent import SeasonRecord
from pbbl.rules.values import from_json
from stadiums.services import contingent, upkeep


@job_task("stadiums.tasks.raise_upkeep_bills")
def raise_upkeep_bills(league: League, key: str, *, season_id: int, team_id: int) -> None:
    season = league.seasons.get(pk=season_id)
    team = league.teams.get(pk=team_id)
    upkeep.raise_bills(by=league, key=key, season=season, team=team)


@job_task("stadiums.tasks.make_contingent_offers")
def make_contingent_offers(league: League, key: str, *, season_id: int, records: object) -> None:
    season = league.seasons.get(pk=season_id)
    facts = from_json(list[SeasonRecord], records)
    contingent.make_offers(by=league, key=key, season=season, records=facts)
