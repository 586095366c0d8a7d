"""A seeded knock-out."""

from collections.abc import Mapping, Sequence

FEWEST_TEAMS = 2
MOST_TEAMS = 32
FEWEST_FOR_A_THIRD_PLACE = 4

FINAL = "Final"
THIRD_PLACE = "Third place"
_ROUNDS = (FINAL, "Semi-final", "Quarter-final", "Round of 16", "Round of 32")


def rounds_for(teams: int) -> int:
    """Returns how many rounds a knock-out of that many teams has."""
    return (teams - 1).bit_length()


def opening_pairs(teams: int) -> list[tuple[int, int | None]]:
    """Returns the first round's pairs of seeds, from the top of the bracket down.

    None is a bye. The best seeds get the byes, and 1 cannot meet 2 before the final.
    """
    order = [1]
    for _ in range(rounds_for(teams)):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    pairs = zip(order[::2], order[1::2], strict=True)
    return [(high, low if low <= teams else None) for high, low in pairs]


def kept_apart(groups: Sequence[str]) -> list[tuple[int, int | None]]:
    """Returns `opening_pairs` for seeds from those groups, with no pair from one group if it can.

    The lower seed of such a pair changes places with the nearest one that mends it.
    """
    pairs = dict(opening_pairs(len(groups)))

    def clash(high: int, low: int) -> bool:
        return groups[high - 1] != "" and groups[high - 1] == groups[low - 1]

    for high in sorted(pairs):
        low = pairs[high]
        if low and clash(high, low):
            swaps = [
                (abs(its - low), other)
                for other, its in pairs.items()
                if its and not (clash(high, its) or clash(other, low))
            ]
            if swaps:
                _, other = min(swaps)
                pairs[high], pairs[other] = pairs[other], low
    return list(pairs.items())


def next_place(slot: int) -> tuple[int, bool]:
    """Returns the next round's slot for this slot's winner, and whether he is its top team."""
    return slot // 2, slot % 2 == 0


def home_and_away(seeds: Mapping[int, int]) -> list[int]:
    """Returns a tie's teams, given the seed of each. The better seed is first, and at home."""
    return sorted(seeds, key=lambda team: seeds[team])


def round_name(rounds_to_go: int) -> str:
    """Returns the name of the round that has that many after it: 0 is the final."""
    return _ROUNDS[rounds_to_go]
