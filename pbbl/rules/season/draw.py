"""Round robins with home matches shared out evenly."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import count

from pbbl.rules.values import Value

MOST_ROUNDS = 200
MOST_IN_A_DIVISION = 40
MOST_LEGS = 4


class Pairing(Value):
    """One fixture: its round, counted from 1, and the ids of its teams."""

    round: int
    home: int
    away: int


def round_robin(teams: Sequence[int], *, legs: int = 1, season: int = 1) -> list[Pairing]:
    """Returns fixtures in which each team meets each other once a leg.

    Each further leg swaps the grounds, and so does the next season.
    """
    first = _first_leg(teams)
    rounds = max((each.round for each in first), default=0)
    return [
        Pairing(each.round + leg * rounds, each.home, each.away)
        if (season + leg) % 2
        else Pairing(each.round + leg * rounds, each.away, each.home)
        for leg in range(legs)
        for each in first
    ]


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


def missing_meetings(
    team: int, owed: Mapping[int, int], drawn: Sequence[Pairing]
) -> list[tuple[int, int]]:
    """Returns the home and away team of each match that a team is still owed.

    `owed` has how many for each rival. Those with the fewest home matches are at home first.
    """
    at_home = Counter(each.home for each in drawn)
    hosts = set(sorted(owed, key=lambda rival: at_home[rival])[: len(owed) // 2])
    return [
        (rival, team) if (rival in hosts) == (leg % 2 == 0) else (team, rival)
        for leg in range(max(owed.values(), default=0))
        for rival, matches in owed.items()
        if leg < matches
    ]


def fitted_in(
    meetings: Sequence[tuple[int, int]],
    drawn: Sequence[Pairing],
    *,
    from_round: int,
    past: Collection[int] = (),
) -> list[Pairing]:
    """Returns the meetings, each in a round that both its teams have free and that is not past.

    They are in the order given. The rounds are filled one by one, so that few need be added.
    """
    busy = {(each.round, team) for each in drawn for team in (each.home, each.away)}
    placed: dict[int, Pairing] = {}
    rounds = (number for number in count(from_round) if number not in past)
    while len(placed) < len(meetings):
        number = next(rounds)
        for index, (home, away) in enumerate(meetings):
            places = {(number, home), (number, away)}
            if index not in placed and not busy & places:
                placed[index] = Pairing(number, home, away)
                busy |= places
    return [placed[index] for index in range(len(meetings))]
