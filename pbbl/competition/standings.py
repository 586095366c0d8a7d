"""A season's table."""

from collections.abc import Iterable

from django.db.models import Sum

from matches.models import Fixture, TeamResult
from pbbl.competition.models import Entry
from pbbl.leagues.models import League, Season
from pbbl.rules.season.table import Entrant, Game, Row, table
from pbbl.rules.settings import Rules
from pbbl.rules.values import from_json
from pbbl.teams.models import Team


def season_to_show(league: League) -> Season:
    seasons = league.seasons.select_related("contingent_leaders").defer("final_rules")
    return latest_released(seasons.order_by("-number")[:2])


def latest_released(seasons: Iterable[Season]) -> Season:
    """Returns the latest season that has started, or a draft if there is no other."""
    return max(seasons, key=lambda each: (each.status != Season.Status.DRAFT, each.number))


def standings(season: Season, rules: Rules, *, afresh: bool = False) -> list[tuple[Row, Team]]:
    """Returns the season's table, each row with its team.

    A closed season keeps the table that it closed with, unless it is counted `afresh`.
    """
    ruled = Sum("adjustments__points", default=0)
    entries = Entry.objects.filter(season=season).select_related("team").annotate(ruled=ruled)
    by_team = {entry.team_id: entry for entry in entries.defer("team__story")}
    if season.final_table is None or afresh:
        entrants = [
            Entrant(
                team=entry.team_id,
                division=entry.division,
                has_left=entry.has_left,
                adjustment=entry.ruled,
            )
            for entry in by_team.values()
        ]
        rows = table(entrants, _games(season), rules)
    else:
        rows = from_json(list[Row], season.final_table)
    return [(row, by_team[row.team].team) for row in rows]


def public_standings(season: Season, rules: Rules) -> list[tuple[Row, Team]]:
    """Returns the season's table, or [] for a draft, which only commissioners see."""
    return [] if season.status == Season.Status.DRAFT else standings(season, rules)


def _games(season: Season) -> list[Game]:
    team_results = TeamResult.objects.filter(
        result__fixture__season=season, result__fixture__kind=Fixture.Kind.LEAGUE
    ).order_by("result__at", "id")
    return [Game(*row) for row in team_results.values_list(*Game.__struct_fields__)]
