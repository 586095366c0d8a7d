"""Queries for the graveyard page: the league's dead players, and where each died."""

from django.db.models import F, Max, QuerySet, Sum

from matches.models import Appearance, Result
from pbbl.leagues.models import League
from pbbl.teams.models import Player


def the_dead(league: League) -> QuerySet[Player]:
    """Returns the dead players, the latest first, each annotated with his career's totals."""
    dead = Player.objects.filter(team__league=league, status="dead").prefetch_related("team")
    return dead.annotate(
        played=Sum("tallies__played", default=0),
        touchdowns=Sum("tallies__touchdowns"),
        casualties=Sum("tallies__casualties"),
        last_played=Max("tallies__last_played"),
    ).order_by(F("last_played").desc(nulls_last=True), "-id")


def last_matches(players: list[Player]) -> dict[int, Result]:
    """Returns, by player id, the result of the match in which each died, if it was in a match."""
    fatal = Appearance.objects.filter(player__in=players, died=True)
    rows = fatal.select_related("result__fixture__home", "result__fixture__away").defer(
        "result__report"
    )
    return {each.player_id: each.result for each in rows}


def graves_of(dead: list[Player]) -> list[tuple[object, object, object]]:
    """Returns each dead player's row, his value, and the result of the match that he died in."""
    matches = last_matches(dead)
    return [(row, row.as_value(), matches.get(row.pk)) for row in dead]
