"""Finding a table in a file by its headings, and reading the numbers in it."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from pbbl.documents.sheets.files import File, Unreadable, Workbook
from pbbl.documents.sheets.grids import Grid, Row, grids_in

_HEADER_WITHIN = 100  # Rows.
_LONGEST_NAME = 200
_BLANK = ("", "-", "–", "—", "n/a", "none")
_NO = (*_BLANK, "0", "no", "n", "false")
_YES = ("1", "yes", "y", "true", "x", "✓", "✔")


class NoTable(Unreadable):
    def __init__(self, needs: str) -> None:
        super().__init__(
            f"No row of headings was found. It needs {needs}. "
            "Columns are parted by tabs, commas or semicolons, as a spreadsheet gives them."
        )


def plain(text: str) -> str:
    """Returns the letters and digits alone, so that case, accents and punctuation do not matter."""
    if not text:
        return ""
    spelled = text[:_LONGEST_NAME].replace("#", "no").replace("&", "and")
    folded = unicodedata.normalize("NFKD", spelled).casefold()
    return "".join(filter(str.isalnum, folded))


def synonyms(**by_key: str) -> dict[str, str]:
    """Returns the key of each name, made `plain`. Each argument lists its names with commas."""
    return {plain(name): key for key, names in by_key.items() for name in names.split(",")}


@dataclass(frozen=True)
class Table:
    above: list[Row]
    header: Row
    below: list[Row]
    columns: dict[str, list[int]]  # A heading may come twice.

    def cells(self, row: Row, key: str) -> list[str]:
        return cells_at(row, self.columns.get(key, ()))

    def cell(self, row: Row, key: str) -> str:
        return next(filter(None, self.cells(row, key)), "")

    @property
    def body(self) -> list[Row]:
        """The rows below the header, without any that repeat it, as a printed list does."""
        return [row for row in self.below if row.cells != self.header.cells]

    def places_read(self, row: Row, keys: Iterable[str]) -> list[int]:
        """Where `cell` finds each of these: the first of its columns that the row fills."""
        filled = {n for n, cell in enumerate(row.cells) if cell}
        firsts = (min(filled.intersection(self.columns.get(key, ())), default=None) for key in keys)
        return [place for place in firsts if place is not None]

    def other_columns(self, rows: Sequence[Row]) -> dict[int, str]:
        """The place and name of each unknown column, if these rows have anything in it."""
        known = {place for places in self.columns.values() for place in places}
        return self._unread(rows, lambda row: known)

    def notes_on_unread_columns(
        self, rows: Sequence[Row], places_read: Callable[[Row], Collection[int]]
    ) -> list[str]:
        """Names each column in which one of these rows has a cell that was not used."""
        names = self._unread(rows, places_read).values()
        return [f"Not read: {', '.join(names)}."] if names else []

    def _unread(
        self, rows: Sequence[Row], places_read: Callable[[Row], Collection[int]]
    ) -> dict[int, str]:
        unread: set[int] = set()
        for row in rows:
            filled = {n for n, cell in enumerate(row.cells) if cell and not is_blank(cell)}
            unread |= filled.difference(places_read(row))
        return {n: self._name_of(n) for n in sorted(unread)}

    def _name_of(self, place: int) -> str:
        [heading] = cells_at(self.header, [place])
        if not heading:
            return f"column {place + 1}"
        if self.header.cells.count(heading) > 1:
            return f"{heading[:40]} (column {place + 1})"
        return heading[:40]


def cells_at(row: Row, places: Iterable[int]) -> list[str]:
    return [row.cells[n] if n < len(row.cells) else "" for n in places]


def table_in(
    file: File | Grid,
    headings: Mapping[str, str],
    is_enough: Callable[[Collection[str]], bool],
    needs: str,
) -> Table:
    grids = grids_in(file)
    found = [(table, grid) for grid in grids if (table := _best_in(grid, headings, is_enough))]
    if not found:
        early = next((grid.fault for grid in grids if grid.fault and len(grids) == 1), "")
        raise Unreadable(early) if early else NoTable(needs)
    most = max(len(table.columns) for table, _ in found)
    best = [each for each in found if len(each[0].columns) == most]
    table, grid = best[0]
    if grid.fault:
        raise Unreadable(grid.fault)
    if isinstance(file, Workbook) and any(other.below for other, _ in best[1:]):
        raise Unreadable("More than one sheet has such a table. Save the one you mean by itself.")
    return table


def _best_in(
    grid: Grid, headings: Mapping[str, str], is_enough: Callable[[Collection[str]], bool]
) -> Table | None:
    best = None
    for n, row in enumerate(grid.rows[:_HEADER_WITHIN]):
        columns: dict[str, list[int]] = {}
        for index, cell in enumerate(row.cells):
            if key := headings.get(plain(cell)) or headings.get(plain(cell.partition("(")[0])):
                columns.setdefault(key, []).append(index)
        if is_enough(columns) and (best is None or len(columns) > len(best.columns)):
            best = Table(above=grid.rows[:n], header=row, below=grid.rows[n + 1 :], columns=columns)
    return best


def is_blank(text: str) -> bool:
    return text.casefold() in _BLANK


def whole_number(text: str, what: str, most: int) -> int | None:
    """Reads a number, or None from a blank cell.

    50,000 and 50.000 are both fifty thousand, and `what` begins the refusal, as in "Row 4: SPP".
    """
    if is_blank(text):
        return None
    written = re.fullmatch(
        r"\+?([0-9]{1,3}(?:[,.'’ ][0-9]{3}){1,3}|[0-9]{1,12})(?:[.,]00?)? ?(k?)", _in_digits(text)
    )
    if not written:
        raise Unreadable(f"{what} is “{text[:40]}”, which is not a whole number.")
    number = int(re.sub(r"\D", "", written[1])) * (1_000 if written[2] else 1)
    if number > most:
        raise Unreadable(f"{what} is {number:,}, and can be {most:,} at most.")
    return number


def _in_digits(text: str) -> str:
    """Writes out a number such as 2.4E+04, which a spreadsheet saves from a narrow column."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if re.fullmatch(r"[0-9]([.,][0-9]{1,15})?e\+?0?[0-9]", text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            return str(int(number))
    return text


def yes_or_no(text: str) -> bool | None:
    """Returns None for a text that says neither."""
    if text.casefold() in _YES:
        return True
    if text.casefold() in _NO:
        return False
    return None
