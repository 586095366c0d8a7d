"""The players who lead a season or a competition."""

from typing import Any

from django.db.models import Q, Sum

from matches.models import Appearance, Competition, Tally
from pbbl.leagues.models import League, Season
from pbbl.teams.models import Player, Team

LEADERS = 3

_FIGURES = {"touchdowns": "Touchdowns", "field_goals": "Field goals", "casualties": "Casualties"}

Leaders = list[tuple[str, str, list[tuple[Player, int]]]]  # A figure's key, its title, and who.


def leaders_of_a_season(league: League, season: Season) -> Leaders:
    figures = _figures(league)
    anywhere = Q()
    for key in figures:
        best = season.tallies.filter(**{f"{key}__gt": 0}).order_by(f"-{key}", "player__name", "id")
        anywhere |= Q(pk__in=best.values("id")[:LEADERS])
    shown = "player__name", *(f"player__team__{name}" for name in Team.BADGE)
    rows = Tally.objects.filter(anywhere).select_related("player__team").only(*figures, *shown)
    return _ranked(
        figures, {each.player: vars(each) for each in rows.order_by("player__name", "id")}
    )


def leaders_of_a_competition(league: League, competition: Competition) -> Leaders:
    figures = _figures(league)
    its_own = Appearance.objects.filter(result__fixture__stage__competition=competition)
    rows: Any = its_own.values("player").annotate(**{f"all_{key}": Sum(key) for key in figures})
    totals = {row["player"]: {key: row[f"all_{key}"] for key in figures} for row in rows}
    shown = "name", *(f"team__{name}" for name in Team.BADGE)
    scorers = Player.objects.filter(pk__in=its_own.values("player")).select_related("team")
    by_name = scorers.only(*shown).order_by("name", "id")
    return _ranked(figures, {player: totals[player.pk] for player in by_name})


def _figures(league: League) -> list[str]:
    return [key for key in _FIGURES if league.rules.kicking or key != "field_goals"]


def _ranked(figures: list[str], totals: dict[Player, dict[str, Any]]) -> Leaders:
    def best(key: str) -> list[tuple[Player, int]]:
        scorers = [(player, own[key]) for player, own in totals.items() if own[key]]
        return sorted(scorers, key=lambda each: -each[1])[:LEADERS]

    return [(key, _FIGURES[key], best(key)) for key in figures]
