"""The figures of one match that can be league records."""

from collections.abc import Mapping

from pbbl.rules.match.events import FinalWhistle
from pbbl.rules.match.settlement import Settlement

FIGURES = ("casualties", "gate", "field_goal", "margin", "points")
MATCHES_BEFORE_RECORDS = 8  # Until then, nearly every match would set one.


def figures_of(match: Settlement) -> dict[str, int]:
    """Returns the match's figure for each record that it can set, by its key in `FIGURES`."""
    home, away = match.sides
    goals = (each.kick.squares for each in match.attempts if each.kick and each.outcome == "goal")
    found = {
        "casualties": home.total("casualty") + away.total("casualty"),
        "gate": match.gate.admitted if match.gate else 0,
        "field_goal": max(goals, default=0),
    }
    if match.ending == FinalWhistle():  # Or the score may have been raised.
        found |= figures_of_a_score(home.score, away.score)
    return found


def figures_of_a_score(home: int, away: int) -> dict[str, int]:
    """Returns the record figures that follow from the score alone."""
    return {"margin": abs(home - away), "points": home + away}


def broken(
    match: Settlement, bests: Mapping[str, int | None], matches_before: int
) -> dict[str, int]:
    """Returns the match's figures that beat the league's bests so far."""
    if matches_before < MATCHES_BEFORE_RECORDS:
        return {}
    figures = figures_of(match).items()
    return {key: figure for key, figure in figures if 0 < (bests.get(key) or 0) < figure}
