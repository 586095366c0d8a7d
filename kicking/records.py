"""Writing and reading the kicking records."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from kicking.models import Kick
from pbbl.documents.sheets.writing import Rows
from pbbl.leagues.models import Act, League, Season
from pbbl.rules.kicking.odds import goal_chance
from pbbl.rules.match.timeline import Attempt
from pbbl.rules.sides import Side
from pbbl.teams.models import Player

Totals = Mapping[str, Any]


def record_kicks(
    act: Act,
    season: Season,
    attempts: Iterable[Attempt],
    players: Mapping[tuple[Side, str], Player],
) -> None:
    """Stores the kicks of these players, by side and key. Those hired for the day get no rows."""
    rows = []
    for attempt in (each for each in attempts if (each.side, each.player) in players):
        row = Kick(
            act=act,
            season=season,
            player=players[attempt.side, attempt.player],
            kind=attempt.kind,
            outcome=attempt.outcome,
        )
        if kick := attempt.kick:
            row.x, row.y = kick.origin
            row.squares = kick.squares
            row.goal_chance = float(goal_chance(kick))
        rows.append(row)
    Kick.objects.bulk_create(rows)


def field_goal_attempts(league: League, season: Season | None) -> QuerySet[Kick]:
    attempts = Kick.objects.filter(season__league=league, kind="field_goal")
    return attempts.filter(season=season) if season else attempts


def totals_by_kicker(attempts: QuerySet[Kick]) -> QuerySet[Any, Any]:
    """Returns each kicker's totals, most goals first.

    Goals above the odds count only the kicks whose odds are known.
    """
    scored = Q(outcome="goal")
    return (
        attempts.values("player")
        .annotate(
            goals=Count("id", filter=scored),
            attempts=Count("id"),
            longest=Max("squares", filter=scored),
            priced_goals=Count("goal_chance", filter=scored),
            expected=Sum("goal_chance"),
        )
        .annotate(above=F("priced_goals") - F("expected"))
        .order_by("-goals", "attempts", "player")
    )


def with_players(totals: Iterable[Totals]) -> list[tuple[Player, Totals]]:
    totals = list(totals)
    named = Player.objects.select_related("team").only("name", "team__name")
    players = named.in_bulk([each["player"] for each in totals])
    return [(players[each["player"]], each) for each in totals]


def as_rows(ranked: Iterable[tuple[Player, Totals]]) -> Rows:
    yield ["Kicker", "Team", "Goals", "Attempts", "Longest", "Goals above the odds"]
    for player, record in ranked:
        figures = record["goals"], record["attempts"], record["longest"]
        yield [
            player.name,
            player.team.name,
            *figures,
            record["above"] and round(record["above"], 2),
        ]
