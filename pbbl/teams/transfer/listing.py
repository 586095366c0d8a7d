"""A roster as a file tells it, before any of its words are looked up."""

from pbbl.leagues.sheets.grids import Unreadable
from pbbl.rules.values import Value

MOST_LISTED = 100
MOST_SPP = 10_000


class Listed(Value):
    where: str  # "Row 4", for messages.
    position: str
    name: str = ""
    number: int | None = None
    stats: dict[str, int] = {}
    skills: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()
    spp: int = 0
    misses_next_game: bool = False
    is_journeyman: bool = False


class Listing(Value):
    facts: dict[str, str]  # `name`, `race`, `treasury`, `team_value`, and the roster's assets.
    players: tuple[Listed, ...]
    notes: tuple[str, ...] = ()


def require_few(players: int) -> None:
    if players > MOST_LISTED:
        raise Unreadable(f"It lists over {MOST_LISTED} players, so it is not one team's roster.")
