"""Who finished where, and who goes on from there."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from string import ascii_uppercase

from pbbl.rules.season.stages import Plan
from pbbl.rules.season.table import Row
from pbbl.rules.values import Value

GROUP_SIZE = 4


class Finisher(Value):
    """A team at the end of a stage. A list of them is in order, the best first."""

    team: int
    place: int  # In the whole stage. In a knock-out it may be shared.
    group: str = ""
    points: int = 0
    is_short: bool = False  # Of the matches that it needs to qualify.
    has_left: bool = False


class Decided(Value):
    """A tie of a knock-out. A team or the winner is None until it is known."""

    round: int
    teams: tuple[int | None, int | None]
    winner: int | None
    is_for_third: bool = False


def of_a_table(rows: Iterable[Row]) -> list[Finisher]:
    """Returns those who have not left: the groups' leaders, then their runners-up, and so on."""
    staying = sorted((row for row in rows if not row.has_left), key=lambda row: row.seed)
    return [
        Finisher(row.team, place, group=row.division, points=row.points, is_short=row.is_short)
        for place, row in enumerate(staying, start=1)
    ]


def of_a_knock_out(seeds: Sequence[int], ties: Iterable[Decided]) -> list[Finisher]:
    """Returns the teams by the round that they reached. Those who fell together share a place."""
    reached = dict.fromkeys(seeds, 0.0)
    for tie in sorted(ties, key=lambda tie: tie.round):
        if not tie.is_for_third:
            reached |= {team: tie.round for team in tie.teams if team}
        if tie.winner:
            reached[tie.winner] = tie.round + (-0.5 if tie.is_for_third else 1)
    return [
        Finisher(team, 1 + sum(other > reached[team] for other in reached.values()))
        for team in sorted(seeds, key=lambda team: -reached[team])
    ]


def has_a_winner(ties: Iterable[Decided]) -> bool:
    """Whether a knock-out's final is decided. Until then, nobody has a place."""
    return all(tie.winner for tie in ties if not tie.is_for_third)


def overall(stages: Sequence[Sequence[Finisher]]) -> dict[int, int]:
    """Returns each team's place in a competition.

    To have reached a later stage ranks higher, and to be short of matches ranks lower.
    """
    ranks = {
        each.team: (-number, each.is_short, each.place)
        for number, finishers in enumerate(stages)
        for each in finishers
    }
    return {team: 1 + sum(each < rank for each in ranks.values()) for team, rank in ranks.items()}


def first_and_second(places: Mapping[int, int]) -> tuple[int | None, int | None]:
    """Returns the champion and the runner-up, each None if that place is shared or empty."""
    first, second = ([team for team in places if places[team] == place] for place in (1, 2))
    if len(first) != 1:
        return None, None
    return first[0], second[0] if len(second) == 1 else None


def qualifiers(finishers: Sequence[Finisher], plan: Plan) -> list[Finisher]:
    """Returns those in the places that the plan takes, in the order of their seeds."""
    groups: dict[str, list[Finisher]] = defaultdict(list)
    for each in finishers:
        groups[each.group if plan.of_each_group else ""].append(each)
    taken = []
    for group in groups.values():
        first, last = (
            place if place > 0 else len(group) + place + 1
            for place in (plan.first_place, plan.last_place)
        )
        taken += group[max(first, 1) - 1 : max(last, 0)]
    return [each for each in finishers if each in taken]


def grouped(teams: Sequence[Finisher], plan: Plan) -> dict[int, str]:
    """Returns each team's group. The teams come in the order of their seeds."""
    if plan.grouping == "same":
        return {each.team: each.group for each in teams}
    count = min(
        plan.groups or round(len(teams) / GROUP_SIZE), len(teams) // 2, len(ascii_uppercase)
    )
    if count < 2:
        return {each.team: "" for each in teams}
    if plan.grouping == "in_order":
        return {
            each.team: f"Division {ascii_uppercase[seed * count // len(teams)]}"
            for seed, each in enumerate(teams)
        }
    there_and_back = ascii_uppercase[:count] + ascii_uppercase[:count][::-1]
    return {
        each.team: f"Group {there_and_back[seed % len(there_and_back)]}"
        for seed, each in enumerate(teams)
    }


def after_promotion(rows: Sequence[Row], up_and_down: int) -> dict[int, str]:
    """Returns each team's division for the next season. `rows` has the highest division first."""
    divisions: dict[str, list[int]] = defaultdict(list)
    for row in rows:
        if not row.has_left:
            divisions[row.division].append(row.team)
    moved = {row.team: row.division for row in rows}
    for higher, lower in pairwise(divisions):
        count = min(up_and_down, len(divisions[higher]) // 2, len(divisions[lower]) // 2)
        moved |= dict.fromkeys(divisions[higher][::-1][:count], lower)
        moved |= dict.fromkeys(divisions[lower][:count], higher)
    return moved
