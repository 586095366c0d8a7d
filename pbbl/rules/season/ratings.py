"""Elo ratings."""

from collections import defaultdict
from collections.abc import Iterable

from pbbl.rules.season.table import Outcome

START = 1500
STEP = 32
SCALE = 400
_WORTH = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def ratings(games: Iterable[tuple[int, int, Outcome]]) -> dict[int, list[tuple[int, float]]]:
    """Returns each side's history, as (games played in the league, rating) after each game.

    Games come oldest first, each as one side, the other, and the first's outcome.
    """
    history: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for played, (one, two, outcome) in enumerate(games, start=1):
        if one == two:  # A coach's own two teams.
            continue
        first = history[one][-1][1] if history[one] else START
        second = history[two][-1][1] if history[two] else START
        expected = 1 / (1 + 10 ** ((second - first) / SCALE))
        gain = STEP * (_WORTH[outcome] - expected)
        history[one].append((played, first + gain))
        history[two].append((played, second - gain))
    return dict(history)
