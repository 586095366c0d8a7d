"""Titles among the results, such as "Round 2" or "Play-offs", and what they say of the rows."""

import re
from dataclasses import dataclass

from pbbl.competition.past_results.dates import parts_of
from pbbl.competition.past_results.kinds import (
    is_just_a_kind,
    kind_named_in,
    may_be_outside_the_league,
)
from pbbl.competition.past_results.months import month_called
from pbbl.documents.sheets.grids import Row
from pbbl.documents.sheets.tables import Table, plain

ROUND_WORD = r"(?:round|rd|r|week|wk|match ?day|md)\.? ?"

_ROUND = re.compile(rf"\b{ROUND_WORD}#?([0-9]{{1,3}})\b", re.I)
_THE_LEAGUE = re.compile("(the)?(league|regular)(season|matches|games)?")


@dataclass(frozen=True)
class Section:
    round: int | None = None
    label: str = ""  # The title that may put its rows outside the league.

    def under(self, title: str) -> "Section | None":
        """The section that a title begins. Nothing if it names no round and no kind of match."""
        numbered = _ROUND.search(title)
        number = (int(numbered[1]) or None) if numbered else None
        if may_be_outside_the_league(title):
            return Section(number, title)
        kind = kind_named_in(self.label)
        if kind_named_in(title) == "league":
            if self.label and not _THE_LEAGUE.fullmatch(plain(title)):
                # Play-offs may have groups or divisions too, so both titles are asked about.
                return Section(number or self.round, f"{self.label}, {title}"[:200])
            # "Group 1" divides a round. But a play-off's round is none of the league's.
            return Section(number or (None if kind else self.round))
        if numbered:
            # Play-offs have rounds of their own. Friendlies have none, so a round ends them.
            return Section(number, "" if kind == "friendly" else self.label)
        return None


def text_of(row: Row) -> str:
    return ", ".join(filter(None, row.cells))[:200]


def is_a_title(table: Table, row: Row) -> bool:
    """Whether the row has no teams, has only one cell, or is a heading with its date beside it."""
    cells = [cell for cell in row.cells if cell]
    teams = table.places_read(row, ("home", "away"))
    if not teams or len(cells) == 1:
        return True
    if len(cells) > 2:
        return False
    first, second = cells
    if is_just_a_kind(first) or _ROUND.fullmatch(first):
        return True
    # A team may be called the Semi Pros, so only a date beside such a name makes it a title.
    return Section().under(text_of(row)) is not None and (_is_a_day(first) or _is_a_day(second))


def _is_a_day(text: str) -> bool:
    parts = parts_of(text)
    numbers = sum(part.isdecimal() for part in parts)
    return numbers >= 3 or (numbers > 0 and any(map(month_called, parts)))
