"""How a table stood as its season went on."""

from collections import Counter
from collections.abc import Sequence

from pbbl.rules.season.table import Entrant, Game, table
from pbbl.rules.season.terms import Terms
from pbbl.rules.settings import Rules

MOST_STEPS = 10


def places_along_the_way(
    entrants: Sequence[Entrant], games: Sequence[Game], rules: Rules, terms: Terms
) -> dict[int, list[int]]:
    """Returns each team's place at even steps through the games, which are in order of play.

    There is a step for each round, if they are few enough. The last step is left out.
    """
    rounds = max(Counter(game.team for game in games).values(), default=0)
    steps = min(MOST_STEPS, rounds)
    places: dict[int, list[int]] = {each.team: [] for each in entrants}
    for step in range(1, steps):
        matches = len(games) // 2 * step // steps  # A match is two games, one for each side.
        for row in table(entrants, games[: 2 * matches], rules, terms):
            places[row.team].append(row.place)
    return places
