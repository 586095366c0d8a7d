"""Finding the season, competition or stage that an address names."""

from django.shortcuts import get_object_or_404

from matches.models import Competition, Stage
from pbbl.competition.queries import competitions_of, main_competition
from pbbl.core.refusals import Refused
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.models import Season


def season_in(request: LeagueRequest, number: int) -> Season:
    return get_object_or_404(request.league.seasons, number=number)


def competition_in(request: LeagueRequest, competition_id: int = 0, number: int = 0) -> Competition:
    """Returns the one with that id, or else the main one of the season with that number."""
    if not number:
        return get_object_or_404(competitions_of(request.league), pk=competition_id)
    if main := main_competition(season_in(request, number)):
        return main
    raise Refused("Draw the fixtures first.")


def stage_in(request: LeagueRequest, stage_id: int) -> Stage:
    stages = Stage.objects.filter(competition__season__league=request.league)
    return get_object_or_404(stages.select_related("competition__season"), pk=stage_id)


def managed_at(request: LeagueRequest, competition: Competition) -> str:
    """Returns the address of the page from which a commissioner runs it."""
    is_plain = not competition.shares_its_season and competition.stages.count() == 1
    if is_plain and not competition.stages.filter(kind__in=["swiss", "knock_out"]).exists():
        return request.league.url("manage_season")
    return request.league.url("manage_competition", competition.pk)
