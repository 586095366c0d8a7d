"""Each league's latest season, as the to-do lists need it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Exists, OuterRef

from matches.models import Stage
from pbbl.leagues.models import League, Season


@dataclass(frozen=True)
class LatestSeason:
    season: Season
    is_drawn: bool
    has_open_play: bool  # Whether matches can now be arranged by challenge.


def latest_seasons(leagues: Sequence[League]) -> dict[int, LatestSeason]:
    """Returns them by league id, from one query."""
    later = Season.objects.filter(league=OuterRef("league"), number__gt=OuterRef("number"))
    its_stages = Stage.objects.filter(competition__season=OuterRef("pk"))
    open_play = its_stages.filter(kind="open", status=Stage.Status.RUNNING)
    seasons = (
        Season.objects.filter(~Exists(later), league__in=leagues)
        .defer("final_rules")
        .annotate(
            is_drawn=Exists(its_stages.exclude(status=Stage.Status.WAITING)),
            has_open_play=Exists(open_play),
        )
    )
    return {
        each.league_id: LatestSeason(each, each.is_drawn, each.has_open_play) for each in seasons
    }
