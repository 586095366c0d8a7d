"""Writing and reading the kicking records."""

from collections.abc import Iterable

from django.db.models import Count

from kicking.models import Kick
from pbbl.leagues.models import Act, Season
from pbbl.teams.models import Player


def record_goals(act: Act, season: Season, kickers: Iterable[Player]) -> None:
    """One kicker for each field goal."""
    Kick.objects.bulk_create(
        Kick(act=act, season=season, player=kicker, kind="field_goal", outcome="goal")
        for kicker in kickers
    )


def leading_kickers(season: Season, most: int) -> list[Player]:
    kickers = Player.objects.filter(kicks__season=season, kicks__outcome="goal")
    ranked = kickers.annotate(total=Count("kicks")).order_by("-total", "name")
    return list(ranked.select_related("team")[:most])
