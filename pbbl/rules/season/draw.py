"""Round robins with home matches shared out evenly."""

from collections.abc import Sequence

from pbbl.rules.values import Value


class Pairing(Value):
    round: int
    home: int
    away: int


def round_robin(teams: Sequence[int], *, legs: int = 1) -> list[Pairing]:
    """Each team meets each other once a leg. The second leg swaps the grounds."""
    first = _first_leg(teams)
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
