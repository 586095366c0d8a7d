"""A seeded knock-out."""

from collections.abc import Mapping, Sequence

from pbbl.rules.season.table import Row

FEWEST_TEAMS, MOST_TEAMS = 2, 16

FINAL = "Final"
_STAGES = (FINAL, "Semi-final", "Quarter-final", "Round of 16")


def qualifiers(rows: Sequence[Row], count: int) -> list[int]:
    """The teams in the order of their seeds."""
    staying = sorted((row for row in rows if not row.has_left), key=lambda row: row.seed)
    return [row.team for row in staying[:count]]


def rounds_for(teams: int) -> int:
    return (teams - 1).bit_length()


def opening_pairs(teams: int) -> list[tuple[int, int | None]]:
    """Seeds from the top of the bracket down. The best get the byes, and 1 meets 2 last."""
    order = [1]
    for _ in range(rounds_for(teams)):
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    pairs = zip(order[::2], order[1::2], strict=True)
    return [(high, low if low <= teams else None) for high, low in pairs]


def next_place(slot: int) -> tuple[int, bool]:
    """The slot of the next round that a tie's winner goes to, and whether at its top."""
    return slot // 2, slot % 2 == 0


def home_and_away(seeds: Mapping[int, int]) -> list[int]:
    """Given the seed of each team. The better is at home."""
    return sorted(seeds, key=lambda team: seeds[team])


def stage_name(rounds_to_go: int) -> str:
    return _STAGES[rounds_to_go]
