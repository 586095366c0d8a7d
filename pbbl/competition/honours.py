"""Who won a season."""

from collections.abc import Mapping, Sequence

from matches.models import Tie
from matches.services.knockout import crown, uncrown
from pbbl.leagues.models import League, Season
from pbbl.rules.season.table import Row
from pbbl.rules.values import from_json
from pbbl.teams.models import Team

Podium = tuple[Team, Team | None]


def podium(season: Season, league: League) -> Podium | None:
    return podiums([season], league.teams.in_bulk()).get(season)


def podiums(seasons: Sequence[Season], teams: Mapping[int, Team]) -> dict[Season, Podium]:
    """The champions and the runners-up: by the final, or with no play-offs by the final table."""
    finals = {
        tie.season_id: tie for tie in Tie.objects.filter(season__in=seasons).order_by("round")
    }
    found = {}
    for season in seasons:
        best: list[int | None]
        if final := finals.get(season.pk):
            loser = final.bottom_id if final.winner_id == final.top_id else final.top_id
            best = [final.winner_id, loser]
        else:
            best = [*by_seed(from_json(list[Row], season.final_table or [])), None, None]
        if best[0]:
            found[season] = teams[best[0]], teams[best[1]] if best[1] else None
    return found


def by_seed(rows: Sequence[Row]) -> list[int]:
    """The teams from the top, or none if nobody has played."""
    ranked = sorted(rows, key=lambda row: row.seed) if any(row.played for row in rows) else []
    return [row.team for row in ranked]


def announce_champions(season: Season, league: League) -> None:
    if best := podium(season, league):
        crown(season, best[0])
    else:
        uncrown(season)
