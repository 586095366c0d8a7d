"""Round robins with home matches shared out evenly."""

from collections import Counter
from collections.abc import Sequence

from pbbl.rules.values import Value

MOST_ROUNDS = 200
MOST_IN_A_DIVISION = 40


class Pairing(Value):
    """One fixture: its round, counted from 1, and the ids of its teams."""

    round: int
    home: int
    away: int


def round_robin(teams: Sequence[int], *, legs: int = 1, season: int = 1) -> list[Pairing]:
    """Returns fixtures in which each team meets each other once a leg.

    A second leg swaps the grounds, and so does the next season.
    """
    first = _first_leg(teams)
    if season % 2 == 0:
        first = [Pairing(each.round, each.away, each.home) for each in first]
    if legs == 1 or not first:
        return first
    rounds = first[-1].round
    return first + [Pairing(each.round + rounds, each.away, each.home) for each in first]


def _first_leg(teams: Sequence[int]) -> list[Pairing]:
    # An odd number of teams sit in a ring, and i meets j in round i + j. The parity of the gap
    # between them picks the ground, so each team is at home every other round. The team left
    # over has a bye, or meets the one that did not fit in the ring.
    if len(teams) < 2:
        return []
    ring = len(teams) if len(teams) % 2 else len(teams) - 1
    pairings = []
    for round_index in range(ring):
        for i in range(ring):
            j = (round_index - i) % ring
            if (j - i) % ring % 2:
                pairings.append(Pairing(round_index + 1, teams[i], teams[j]))
            elif i == j and ring < len(teams):
                pair = (teams[-1], teams[i]) if round_index % 2 else (teams[i], teams[-1])
                pairings.append(Pairing(round_index + 1, *pair))
    return pairings


def late_fixtures(
    newcomer: int, rivals: Sequence[int], drawn: Sequence[Pairing], *, legs: int, from_round: int
) -> list[Pairing]:
    """Returns the fixtures of a team that joins late.

    It meets each rival in the first round that both have free. The rivals with the fewest home
    matches are at home to it first.
    """
    busy = {(each.round, team) for each in drawn for team in (each.home, each.away)}
    at_home = Counter(each.home for each in drawn)
    hosts = set(sorted(rivals, key=lambda rival: at_home[rival])[: len(rivals) // 2])
    added = []
    for leg in range(legs):
        waiting = list(rivals)
        number = from_round
        while waiting:
            free = [rival for rival in waiting if not busy & {(number, rival), (number, newcomer)}]
            if free:
                rival = free[0]
                rival_is_home = rival in hosts if leg == 0 else rival not in hosts
                if rival_is_home:
                    added.append(Pairing(number, home=rival, away=newcomer))
                else:
                    added.append(Pairing(number, home=newcomer, away=rival))
                busy |= {(number, rival), (number, newcomer)}
                waiting.remove(rival)
            number += 1
    return added
