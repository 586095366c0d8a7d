"""The best way to try for a field goal, from one square or from them all."""

from fractions import Fraction
from itertools import combinations

from pbbl.rules.kicking import pitch
from pbbl.rules.kicking.kick import Kick, declarable, obstacle
from pbbl.rules.kicking.odds import GoalCounter, as_chance
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.values import Value


class Aim(Value):
    target: Square
    using: tuple[str, ...]
    chance: Fraction


def best_aim(kick: Kick) -> Aim | None:
    """For that kicker on that square, whatever the kick's own target and declarations."""
    return scoring_map(kick, (kick.origin,)).get(kick.origin)


def goal_out_of_reach(kick: Kick) -> str:
    """Why no field goal can be tried from his square, whatever he declares, or nothing."""
    if kick.kind != "field_goal":
        return ""
    nearest = min(pitch.GOAL, key=lambda target: pitch.squares_between(kick.origin, target))
    return obstacle(kick.but(target=nearest, using=tuple(declarable(kick))))


def scoring_map(kick: Kick, origins: tuple[Square, ...] = pitch.SQUARES) -> dict[Square, Aim]:
    """The best aim from each square that has a legal one. A tie goes to the plainest kick."""
    kick = kick.but(kind="field_goal")
    options = declarable(kick)
    declarations = [each for n in range(len(options) + 1) for each in combinations(options, n)]
    counter = GoalCounter()
    # Squares as far from a target, and alike in being wide, kick alike.
    alike: dict[tuple[Square, int, bool], tuple[int, int]] = {}
    found = {}
    for origin in origins:
        if origin[0] == pitch.LENGTH:
            continue
        best, best_target, is_wide = (-1, 0), pitch.GOAL[0], pitch.is_wide(origin)
        for target in pitch.GOAL:
            key = target, pitch.squares_between(origin, target), is_wide
            if key not in alike:
                kicks = (
                    kick.but(origin=origin, target=target, using=each) for each in declarations
                )
                ranked = ((counter.goals(k), -n) for n, k in enumerate(kicks) if not obstacle(k))
                alike[key] = max(ranked, default=(-1, 0))
            if alike[key] > best:
                best, best_target = alike[key], target
        if best[0] >= 0:
            found[origin] = Aim(best_target, declarations[-best[1]], as_chance(best[0]))
    return found
