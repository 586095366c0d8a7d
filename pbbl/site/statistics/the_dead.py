"""The league's graveyard."""

from django.db.models import F, Max, QuerySet, Sum

from matches.models import Appearance, Result
from pbbl.leagues.models import League
from pbbl.teams.models import Player


def the_dead(league: League) -> QuerySet[Player]:
    """The latest first, each with his career."""
    dead = Player.objects.filter(team__league=league, status="dead").prefetch_related("team")
    return dead.annotate(
        played=Sum("tallies__played", default=0),
        touchdowns=Sum("tallies__touchdowns"),
        casualties=Sum("tallies__casualties"),
        last_played=Max("tallies__last_played"),
    ).order_by(F("last_played").desc(nulls_last=True), "-id")


def last_matches(players: list[Player]) -> dict[int, Result]:
    """Where each died, if that was in a match."""
    fatal = Appearance.objects.filter(player__in=players, injury__contains="Dead")
    rows = fatal.select_related("result__fixture__home", "result__fixture__away").defer(
        "result__report"
    )
    return {each.player_id: each.result for each in rows}
