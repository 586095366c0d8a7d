"""Where each league's latest season stands, for the to-do lists."""

from collections.abc import Sequence

from django.db.models import Exists, OuterRef

from matches.models import Tie
from pbbl.leagues.models import League, Season
from pbbl.leagues.together import Answers, Question, question


def questions(leagues: Sequence[League]) -> dict[str, Question]:
    fields = "league", "number", "status", "legs", "draft_lost_a_team"
    has_bracket = Exists(Tie.objects.filter(season=OuterRef("pk")))
    rows = Season.objects.filter(league__in=leagues)
    return {"seasons": question(rows, *fields, has_bracket=has_bracket)}


def latest(league: League, answers: Answers) -> tuple[Season, bool]:
    """With whether its play-offs are drawn."""
    row = max(
        (each for each in answers["seasons"] if each.league == league.pk), key=lambda s: s.number
    )
    fields = {
        name: getattr(row, name) for name in ("id", "number", "status", "legs", "draft_lost_a_team")
    }
    return Season(league=league, **fields), bool(row.has_bracket)
