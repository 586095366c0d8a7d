"""Elo ratings."""

from collections import defaultdict
from collections.abc import Iterable

from pbbl.rules.season.table import Outcome

START, STEP, SCALE = 1500, 32, 400
_WORTH = {"win": 1.0, "draw": 0.5, "loss": 0.0}


def ratings(games: Iterable[tuple[int, int, Outcome]]) -> dict[int, list[tuple[int, float]]]:
    """Games come oldest first, as one side, the other, and the first's outcome.

    For each side, its rating after each of its games, with how many games had then been played.
    """
    history: dict[int, list[tuple[int, float]]] = defaultdict(list)
    for played, (one, two, outcome) in enumerate(games, start=1):
        if one == two:  # A coach's own two teams.
            continue
        first, second = (history[each][-1][1] if history[each] else START for each in (one, two))
        gain = STEP * (_WORTH[outcome] - 1 / (1 + 10 ** ((second - first) / SCALE)))
        history[one].append((played, first + gain))
        history[two].append((played, second - gain))
    return dict(history)
