"""The ways to separate teams that are level in a table."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

FIGURES = {
    "touchdowns": "touchdown",
    "field_goals": "field goal",
    "casualties": "casualty",
    "kills": "kill",
    "completions": "completion",
    "interceptions": "interception",
}
# What a team is today, and not what it did in the stage.
STANDINGS = {"elo": "Elo", "fan_factor": "Fan Factor", "team_value": "team value"}


@dataclass
class Figures:
    """What a tie-break can read of one team."""

    own: Counter[str] = field(default_factory=Counter)
    against: Counter[str] = field(default_factory=Counter)
    among_the_level: int = 0  # The points that it took from the teams still level with it.


@dataclass(frozen=True)
class TieBreak:
    """A way to separate teams. The higher measure wins."""

    name: str
    measure: Callable[[Figures], int]
    reads: str = ""  # One of `STANDINGS`, if it needs that.


def _most(key: str, name: str) -> TieBreak:
    return TieBreak(name, lambda team: team.own[key], reads=key if key in STANDINGS else "")


def _least(key: str, name: str) -> TieBreak:
    return TieBreak(name, lambda team: -team.own[key], reads=key)


def _fewest_against(key: str, name: str) -> TieBreak:
    return TieBreak(name, lambda team: -team.against[key])


def _difference(key: str, name: str) -> TieBreak:
    return TieBreak(name, lambda team: team.own[key] - team.against[key])


def _every_tie_break() -> dict[str, TieBreak]:
    found = {
        "head_to_head": TieBreak("Head-to-head", lambda team: team.among_the_level),
        "score_difference": _difference("scored", "Score difference"),
        "scored": _most("scored", "Most scored"),
        "fewest_conceded": _fewest_against("scored", "Fewest conceded"),
        "wins": _most("wins", "Most wins"),
    }
    for key, one in FIGURES.items():
        many = key.replace("_", " ")
        found[key] = _most(key, f"Most {many}")
        found[f"{key}_against"] = _fewest_against(key, f"Fewest {many} against")
        found[f"{key}_difference"] = _difference(key, f"{one.capitalize()} difference")
    for key, name in STANDINGS.items():
        found[f"higher_{key}"] = _most(key, f"Higher {name}")
        found[f"lower_{key}"] = _least(key, f"Lower {name}")
    return found


TIE_BREAKS = _every_tie_break()
MOST_IN_USE = 8
