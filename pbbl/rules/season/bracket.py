"""A seeded knock-out."""

from collections.abc import Mapping, Sequence

from pbbl.rules.season.table import Row

FEWEST_TEAMS = 2
MOST_TEAMS = 16

FINAL = "Final"
_STAGES = (FINAL, "Semi-final", "Quarter-final", "Round of 16")


def qualifiers(rows: Sequence[Row], count: int) -> list[int]:
    """Returns the `count` best teams that have not left, in the order of their seeds."""
    staying = sorted((row for row in rows if not row.has_left), key=lambda row: row.seed)
    return [row.team for row in staying[:count]]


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


def next_place(slot: int) -> tuple[int, bool]:
    """Returns the next round's slot for this slot's winner, and whether he is its top team."""
    return slot // 2, slot % 2 == 0


def home_and_away(seeds: Mapping[int, int]) -> list[int]:
    """Returns a tie's teams, given the seed of each. The better seed is first, and at home."""
    return sorted(seeds, key=lambda team: seeds[team])


def stage_name(rounds_to_go: int) -> str:
    """Returns the name of the round that has that many after it: 0 is the final."""
    return _STAGES[rounds_to_go]
