"""What the commissioner's services for a season share."""

from matches.models import Competition, Stage
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, require_commissioner
from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Team

DRAFT = Season.Status.DRAFT
RUNNING = Season.Status.RUNNING


def season_for_ruling(act: Act, season: Season, *statuses: Season.Status) -> Season:
    require_commissioner(act, season.league_id)
    season = fresh(season)
    if season.status not in statuses:
        raise Refused(f"{season} is {season.get_status_display().lower()}, so that cannot be done.")
    return season


def competition_for_ruling(
    act: Act, competition: Competition, *statuses: Season.Status
) -> Competition:
    """Rereads it. Unless `statuses` are given, its season must be a draft or under way."""
    season = season_for_ruling(act, competition.season, *(statuses or (DRAFT, RUNNING)))
    competition = fresh(competition)
    competition.season = season
    return competition


def stage_for_ruling(act: Act, stage: Stage, *statuses: Stage.Status) -> Stage:
    competition = competition_for_ruling(act, stage.competition)
    stage = fresh(stage)
    stage.competition = competition
    if statuses and stage.status not in statuses:
        status = stage.get_status_display().lower()
        raise Refused(f"{stage.full_name}: it is {status}, so that cannot be done.")
    return stage


def active_teams(act: Act) -> list[Team]:
    return list(act.league.teams.filter(is_retired=False).order_by("id"))


def describe(act: Act, season: Season, summary: str) -> None:
    act.describe(summary, act.league.url("season", season.number))
