"""Elo ratings of teams or coaches, and their chart."""

from dataclasses import dataclass
from math import ceil, floor
from typing import Literal

from pbbl.competition.ratings import rating_histories
from pbbl.leagues.kept_pages import kept_value
from pbbl.leagues.models import League
from pbbl.rules.season.ratings import START
from pbbl.site.statistics import tables
from pbbl.site.statistics.tables import Subject

# The chart's plot, in the units of its SVG.
LEFT = 38
TOP = 10
WIDTH = 312
HEIGHT = 200

MOST_POINTS = 120  # On one line of the chart.
GRID = 25  # Grid lines are a multiple of this many rating points apart.


@dataclass(frozen=True)
class Rated:
    id: int
    subject: Subject
    history: list[tuple[int, float]]

    @property
    def rating(self) -> int:
        return round(self.history[-1][1])

    @property
    def change(self) -> int:
        return self.rating - round(self.history[-2][1] if self.history[1:] else START)

    @property
    def peak(self) -> int:
        return round(max(rating for _, rating in self.history))


def rated(league: League, *, by_coach: bool) -> list[Rated]:
    """Returns the teams or the coaches, the best first. Friendlies and forfeits are not rated."""
    history = rating_histories(league.pk, of="coach" if by_coach else "team")
    subjects = (tables.coaches if by_coach else tables.teams)(league, list(history))
    found = (Rated(key, subjects[key], steps) for key, steps in history.items())
    return sorted(found, key=lambda each: (-each.history[-1][1], each.subject.name))


def chart(everyone: list[Rated]) -> dict[str, object]:
    levels = [START, *(rating for each in everyone for _, rating in each.history)]
    step = GRID * ceil((max(levels) - min(levels) + 1) / GRID / 6)
    low = step * floor(min(levels) / step)
    high = step * ceil((max(levels) + 1) / step)
    games = max(each.history[-1][0] for each in everyone)

    def y_of(rating: float) -> int:
        return round(TOP + HEIGHT * (high - rating) / (high - low))

    def line(each: Rated) -> str:
        thinned = each.history[:: ceil(len(each.history) / MOST_POINTS)]
        points = [(0, START), *thinned, each.history[-1], (games, each.history[-1][1])]
        return " ".join(f"{LEFT + round(WIDTH * n / games)},{y_of(rating)}" for n, rating in points)

    return {
        "lines": [(each, line(each)) for each in everyone],
        "grid": [(level, y_of(level)) for level in range(low, high + 1, step)],
        "games": games,
    }


def latest_ratings(league: League, *, of: Literal["team", "coach"]) -> dict[int, int]:
    """Returns the rating of each that has played, by id."""

    def read() -> dict[int, int]:
        histories = rating_histories(league.pk, of=of)
        return {who: round(history[-1][1]) for who, history in histories.items()}

    return kept_value(league, f"elo-of-each-{of}", read)
