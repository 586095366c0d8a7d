"""Each player's appearances, summed by season, so that no list of players adds them up."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Count, F, Max, Sum

from matches.models import DEED_COLUMNS, Appearance, Tally

FIGURES = (*DEED_COLUMNS.values(), "spp")


def counted(players: Iterable[int]) -> list[Tally]:
    rows: Any = Appearance.objects.filter(player__in=players)
    sums = rows.values("player_id", season_id=F("result__fixture__season")).annotate(
        played=Count("id"),
        last_played=Max("result__at"),
        **{f"all_{name}": Sum(name) for name in FIGURES},
    )
    return [Tally(**{name.removeprefix("all_"): n for name, n in row.items()}) for row in sums]


def recount(players: Iterable[int]) -> None:
    Tally.objects.filter(player__in=players).delete()
    Tally.objects.bulk_create(counted(players))
