"""Finding a season's competitions, stages and entries."""

from collections.abc import Iterable

from django.db.models import QuerySet

from matches.models import Competition, Stage
from pbbl.competition.models import Entry
from pbbl.leagues.models import League, Season

MAIN_FIRST = ("-is_main", "id")


def season_to_show(league: League) -> Season:
    seasons = league.seasons.select_related("contingent_leaders").defer("final_rules")
    return latest_released(seasons.order_by("-number")[:2])


def latest_released(seasons: Iterable[Season]) -> Season:
    """Returns the latest season that has started, or a draft if there is no other."""
    return max(seasons, key=lambda each: (each.status != Season.Status.DRAFT, each.number))


def competitions_of(league: League) -> QuerySet[Competition]:
    """Returns all of a league's, drafts too, by season."""
    every = Competition.objects.filter(season__league=league)
    related = every.select_related("season__league", "champion", "runner_up")
    slim = related.defer("season__final_rules", "season__league__stored_rules")
    return slim.order_by("season__number", *MAIN_FIRST)


def released_competitions(league: League) -> QuerySet[Competition]:
    return competitions_of(league).filter(is_released=True)


def main_competition(season: Season) -> Competition | None:
    """Returns None for a season that nobody has begun to plan."""
    return season.competitions.filter(is_main=True).first()


def stages_of(season: Season) -> QuerySet[Stage]:
    stages = Stage.objects.filter(competition__season=season).select_related("competition")
    return stages.order_by("-competition__is_main", "competition", "number")


def first_stage(season: Season) -> Stage | None:
    return stages_of(season).first()


def current_stage(competition: Competition) -> Stage | None:
    """Returns its latest stage that has been released."""
    return competition.stages.filter(status__in=Stage.RELEASED).last()


def latest_table(stages: Iterable[Stage]) -> Stage | None:
    """Returns the latest of these that has a table. It is a draft only if none is released."""
    drawn = [each for each in stages if each.has_a_table and each.status != Stage.Status.WAITING]
    return max(drawn, key=lambda each: (each.is_released, each.number), default=None)


def open_play_in(season: Season) -> QuerySet[Stage]:
    """Returns the stages whose matches can now be arranged by challenge."""
    return stages_of(season).filter(kind="open", status=Stage.Status.RUNNING)


def entries_in(season: Season) -> QuerySet[Entry]:
    return Entry.objects.filter(stage__competition__season=season)


def teams_still_in(entries: QuerySet[Entry]) -> set[int]:
    """Returns the ids of the teams that these entries have in a released stage."""
    staying = entries.filter(has_left=False, stage__status__in=Stage.RELEASED)
    return set(staying.values_list("team", flat=True))
