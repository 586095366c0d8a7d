"""A season's table."""

from matches.models import Showing
from pbbl.leagues.models import Season
from pbbl.rules.season.table import Game, Row, table
from pbbl.rules.settings import Rules
from pbbl.rules.values import from_json
from pbbl.teams.models import Team


def teams_in(season: Season) -> dict[int, Team]:
    teams = Team.objects.filter(entries__season=season)
    return {team.pk: team for team in sorted(teams, key=lambda team: team.name.casefold())}


def current_table(season: Season, teams: dict[int, Team], rules: Rules) -> list[Row]:
    showings = Showing.objects.filter(result__fixture__season=season).order_by("result__at", "id")
    games = (Game(*row) for row in showings.values_list(*Game.__struct_fields__))
    return table(list(teams), games, rules)


def standings(season: Season, rules: Rules) -> list[tuple[Row, Team]]:
    """A closed season keeps the table that it closed with, whatever the settings become."""
    teams = teams_in(season)
    if season.final_table is None:
        rows = current_table(season, teams, rules)
    else:
        rows = from_json(list[Row], season.final_table)
    return [(row, teams[row.team]) for row in rows]
