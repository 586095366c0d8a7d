"""The best way to try for a field goal, from one square or from them all."""

from fractions import Fraction
from itertools import combinations

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.kick import Kick, declarable, obstacle
from pbbl.rules.kicking.odds import GoalCounter, as_chance
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value


class Aim(Value):
    """A way to try for a field goal: the target, the skills declared, and the chance."""

    target: Square
    using: tuple[str, ...]
    chance: Fraction


def best_aim(kick: Kick) -> Aim | None:
    """Returns the best field goal from the kick's origin, or None if none is legal."""
    return scoring_map(kick, (kick.origin,)).get(kick.origin)


def goal_out_of_reach(kick: Kick) -> str:
    """Returns why no field goal can be tried from the kick's origin, or "" if one can."""
    if kick.kind != "field_goal":
        return ""
    nearest = min(pitch.GOAL, key=lambda target: pitch.squares_between(kick.origin, target))
    return obstacle(kick.but(target=nearest, using=tuple(declarable(kick))))


def scoring_map(kick: Kick, origins: tuple[Square, ...] = pitch.SQUARES) -> dict[Square, Aim]:
    """Returns the best aim from each square that has a legal one. A tie goes to the plainest."""
    kick = kick.but(kind="field_goal")
    options = declarable(kick)
    declarations = [each for n in range(len(options) + 1) for each in combinations(options, n)]
    counter = GoalCounter()
    # Two squares have the same odds if they are as far from the target, and both or neither wide.
    known: dict[tuple[Square, int, bool], _Option | None] = {}
    found = {}
    for origin in origins:
        if origin[0] == pitch.LENGTH:
            continue
        is_wide = pitch.is_wide(origin)
        best = None
        for target in pitch.GOAL:
            key = target, pitch.squares_between(origin, target), is_wide
            if key not in known:
                aimed = kick.but(origin=origin, target=target)
                known[key] = _best_option(aimed, declarations, counter)
            option = known[key]
            if option and (best is None or option.rank > best.rank):
                best = option
        if best:
            found[origin] = best.aim
    return found


class _Option(Value):
    rank: tuple[int, int]  # The higher is better: more goals, and then fewer declarations.
    aim: Aim


def _best_option(
    kick: Kick, declarations: list[tuple[str, ...]], counter: GoalCounter
) -> _Option | None:
    options = []
    for place, using in enumerate(declarations):
        declared = kick.but(using=using)
        if not obstacle(declared):
            goals = counter.goals(declared)
            options.append(_Option((goals, -place), Aim(kick.target, using, as_chance(goals))))
    return max(options, key=lambda option: option.rank, default=None)
