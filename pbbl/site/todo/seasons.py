"""Each league's latest season, as the to-do lists need it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from matches.models import Tie
from pbbl.leagues.models import League, Season


@dataclass(frozen=True)
class LatestSeason:
    season: Season
    has_bracket: bool  # Whether its play-offs are drawn.


def latest_seasons(leagues: Sequence[League]) -> dict[int, LatestSeason]:
    """Returns them by league id, from one query."""
    later = Season.objects.filter(league=OuterRef("league"), number__gt=OuterRef("number"))
    seasons = (
        Season.objects.filter(~Exists(later), league__in=leagues)
        .defer("final_rules", "final_table")
        .annotate(has_bracket=Exists(Tie.objects.filter(season=OuterRef("pk"))))
    )
    return {season.league_id: LatestSeason(season, season.has_bracket) for season in seasons}
