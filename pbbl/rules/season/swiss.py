"""Pairing one round of a Swiss stage."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from pbbl.rules.season.draw import Pairing
from pbbl.rules.values import Value

_BYE = 0  # No team has this id.
# What a pair costs. Each is more than a whole round can come to in those below it.
_A_REPEAT = 10**18
_A_POINT_APART = 1_000
_BOTH_DUE_THE_SAME_GROUND = 1


class Contender(Value):
    """A team that is to be paired."""

    team: int
    points: int
    byes: int = 0


def pair(
    ranked: Sequence[Contender], earlier: Sequence[Pairing], round: int
) -> tuple[list[Pairing], int | None]:
    """Returns the round's fixtures, and the team with a bye if the number is odd.

    Teams on like points meet. There is no rematch or second bye while one can be avoided.
    """
    import networkx  # Here, since it is large and few processes need it.

    met = Counter(frozenset((each.home, each.away)) for each in earlier)
    at_home = Counter(each.home for each in earlier)
    at_home.subtract(each.away for each in earlier)
    graph: networkx.Graph[int] = networkx.Graph()
    for one, other in combinations(ranked, 2):
        cost = _A_REPEAT * met[frozenset((one.team, other.team))]
        cost += _A_POINT_APART * (one.points - other.points) ** 2
        if at_home[one.team] * at_home[other.team] > 0:
            cost += _BOTH_DUE_THE_SAME_GROUND
        graph.add_edge(one.team, other.team, weight=cost)
    if len(ranked) % 2:
        lowest = min(each.points for each in ranked)
        for from_the_bottom, each in enumerate(reversed(ranked)):
            cost = _A_REPEAT * each.byes + _A_POINT_APART * (each.points - lowest) ** 2
            graph.add_edge(each.team, _BYE, weight=cost + from_the_bottom)

    places = {each.team: place for place, each in enumerate(ranked)}
    pairings = []
    bye = None
    for teams in networkx.min_weight_matching(graph):
        if _BYE in teams:
            bye = max(teams)
        else:
            home, away = sorted(teams, key=lambda team: (at_home[team], -places[team]))
            pairings.append(Pairing(round, home, away))
    pairings.sort(key=lambda each: min(places[each.home], places[each.away]))
    return pairings, bye
