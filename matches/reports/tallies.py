"""Each player's appearances, summed by season, so that no list of players adds them up."""

from collections.abc import Collection
from typing import Any

from django.db.models import Count, F, Max, Sum

from matches.models import DEED_COLUMNS, Appearance, PastCareer, Tally

FIGURES = (*DEED_COLUMNS.values(), "spp")


def counted(players: Collection[int]) -> list[Tally]:
    rows: Any = Appearance.objects.filter(player__in=players)
    sums = rows.values("player_id", season_id=F("result__fixture__season")).annotate(
        played=Count("id"),
        last_played=Max("result__at"),
        **{f"all_{name}": Sum(name) for name in FIGURES},
    )
    here = [Tally(**{name.removeprefix("all_"): n for name, n in row.items()}) for row in sums]
    return here + [_rest_of(each) for each in PastCareer.objects.filter(player__in=players)]


def _rest_of(career: PastCareer) -> Tally:
    """Returns a past career less the imported results that name him, since it includes those."""
    named = Appearance.objects.filter(player=career.player_id, result__is_imported=True)
    known = named.aggregate(
        all_played=Count("id"), **{f"all_{name}": Sum(name, default=0) for name in FIGURES}
    )
    rest = {
        name: max(0, career.figures.get(name, 0) - known[f"all_{name}"])
        for name in ("played", *FIGURES)
    }
    return Tally(player_id=career.player_id, **rest)


def recount(players: Collection[int]) -> None:
    Tally.objects.filter(player__in=players).delete()
    Tally.objects.bulk_create(counted(players))
