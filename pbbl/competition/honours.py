"""Who won a season."""

from matches.models import Tie
from matches.services.knockout import crown, uncrown
from pbbl.competition.standings import standings
from pbbl.leagues.models import League, Season
from pbbl.teams.models import Team


def podium(season: Season, league: League) -> tuple[Team, Team | None] | None:
    """The champions and the runners-up: by the final, or with no play-offs by the final table."""
    ties = Tie.objects.filter(season=season).select_related("top", "bottom", "winner")
    if final := ties.order_by("round").last():
        loser = final.bottom if final.winner_id == final.top_id else final.top
        return (final.winner, loser) if final.winner else None
    if season.final_table is None:
        return None
    ranked = sorted(standings(season, league.rules), key=lambda each: each[0].seed)
    if not any(row.played for row, _ in ranked):
        return None
    return ranked[0][1], ranked[1][1] if ranked[1:] else None


def announce_champions(season: Season, league: League) -> None:
    if best := podium(season, league):
        crown(season, best[0])
    else:
        uncrown(season)
