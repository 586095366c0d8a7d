"""Who won a season."""

from collections.abc import Mapping, Sequence

from matches.models import Tie
from matches.services.knockout import crown, uncrown
from pbbl.leagues.models import League, Season
from pbbl.rules.season.champions import Final, first_and_second
from pbbl.rules.season.table import Row
from pbbl.rules.values import from_json
from pbbl.teams.models import Team

Podium = tuple[Team, Team | None]


def podium(season: Season, league: League) -> Podium | None:
    return podiums([season], league.teams.in_bulk()).get(season)


def podiums(seasons: Sequence[Season], teams: Mapping[int, Team]) -> dict[Season, Podium]:
    """Returns the champions and the runners-up of each season that has champions."""
    finals = {
        tie.season_id: tie for tie in Tie.objects.filter(season__in=seasons).order_by("round")
    }
    found = {}
    for season in seasons:
        table = from_json(list[Row], season.final_table or [])
        first, second = first_and_second(table, as_final(finals.get(season.pk)))
        if first:
            found[season] = teams[first], teams[second] if second else None
    return found


def as_final(tie: Tie | None) -> Final | None:
    return Final((tie.top_id, tie.bottom_id), tie.winner_id) if tie else None


def champion_of(table: Sequence[tuple[Row, Team]], final: Tie | None) -> Team | None:
    first, _ = first_and_second([row for row, _ in table], as_final(final))
    return next((team for _, team in table if team.pk == first), None)


def announce_champions(season: Season, league: League) -> None:
    if best := podium(season, league):
        crown(season, best[0])
    else:
        uncrown(season)
