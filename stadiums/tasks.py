"""The jobs of a season's close: raising upkeep bills and making contingent offers."""

from pbbl.leagues.jobs import job_task
from pbbl.leagues.models import League
from pbbl.rules.stadiums.contingent import SeasonRecord
from pbbl.rules.values import from_json
from stadiums.services import contingent, upkeep


@job_task("stadiums.tasks.raise_upkeep_bills")
def raise_upkeep_bills(
    league: League, key: str, *, season_id: int, team_id: int, bonus: int = 0
) -> None:
    season = league.seasons.get(pk=season_id)
    team = league.teams.get(pk=team_id)
    # A bonus of 0 is left out, so that a job from before there was one keeps its act's key.
    by_own_rules = {"bonus": bonus} if bonus else {}
    upkeep.raise_bills(by=league, key=key, season=season, team=team, **by_own_rules)


@job_task("stadiums.tasks.make_contingent_offers")
def make_contingent_offers(league: League, key: str, *, season_id: int, records: object) -> None:
    season = league.seasons.get(pk=season_id)
    facts = from_json(list[SeasonRecord], records)
    contingent.make_offers(by=league, key=key, season=season, records=facts)
