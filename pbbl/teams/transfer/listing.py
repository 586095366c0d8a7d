"""A roster as a file tells it, before any of its words are looked up."""

from pbbl.core.digests import digest
from pbbl.documents.sheets.files import Unreadable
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


class GuessedColumn(Value):
    """A column with an unknown heading, whose cells were added to the players' skills."""

    heading: str
    items: dict[str, tuple[str, ...]]  # By `Listed.where`.


class Listing(Value):
    facts: dict[str, str]  # `name`, `race`, `treasury`, `team_value`, and the roster's assets.
    players: tuple[Listed, ...]
    notes: tuple[str, ...] = ()
    guessed_columns: tuple[GuessedColumn, ...] = ()
    has_current_stats: bool = False  # Known to be after gains and injuries.
    is_unicode: bool = True
    marks_its_kicker: bool = False  # Our own export does, so there Kick is only a skill.

    @property
    def source(self) -> str:
        """A digest of what the file holds, however it was saved. It is stored, to know it again."""
        return digest({"facts": self.facts, "players": self.players, "notes": self.notes})


def require_few(players: int) -> None:
    if players > MOST_LISTED:
        raise Unreadable(f"It lists over {MOST_LISTED} players, so it is not one team's roster.")
