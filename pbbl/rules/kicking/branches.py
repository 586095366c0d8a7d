"""Every way that a kick's dice can go, so that a phone can follow them without asking."""

from collections.abc import Sequence

from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.sequence import Progress, progress
from pbbl.rules.kicking.walls import WallStops
from pbbl.rules.values import Value


class Branch(Value):
    """One point of a kick, and the index of the branch to which each number leads from it."""

    so_far: Progress
    leads_to: dict[int, int]


def branches(kick: Kick, rolled: Sequence[int], walls: WallStops) -> list[Branch]:
    """Returns the points that a kick can reach. The first is the one before any die.

    A step that is not foreseen leads only where the numbers already `rolled` took it.
    """
    found: list[Branch] = []
    indexes: dict[object, int] = {}

    def index_of(numbers: tuple[int, ...]) -> int:
        so_far = progress(kick, numbers, walls)
        if so_far.position not in indexes:
            indexes[so_far.position] = len(found)
            branch = Branch(so_far, {})
            found.append(branch)
            if so_far.due and so_far.due.is_foreseen:
                for number in so_far.due.answers:
                    branch.leads_to[number] = index_of((*numbers, number))
        return indexes[so_far.position]

    here = index_of(())
    for count, number in enumerate(rolled, start=1):
        found[here].leads_to[number] = index_of(tuple(rolled[:count]))
        here = found[here].leads_to[number]
    return found
