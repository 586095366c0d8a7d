"""From a CSV, TSV or XLSX file to rows of text."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from io import StringIO
from typing import Any

from openpyxl import load_workbook

from pbbl.documents.sheets.characters import writable
from pbbl.documents.sheets.files import File, Unreadable, Workbook
from pbbl.documents.sheets.workbooks import without_blanks

MOST_ROWS = 10_000
MOST_LINES = 30_000  # With the blank rows among them.
MOST_CELLS = 200_000  # That hold something.
MOST_COLUMNS = 100
MOST_SHEETS = 20
LONGEST_CELL = 2_000

_DELIMITERS = "\t;,|"

# A spreadsheet would run such a text, so we write it behind an apostrophe.
LIKE_A_FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class Row:
    number: int
    cells: list[str]


@dataclass
class Grid:
    """One sheet, or one way to split a text. Empty rows are left out."""

    rows: list[Row] = field(default_factory=list)
    fault: str = ""  # What stopped the reading.
    filled_cells: int = 0
    title: str = ""  # Of a sheet.

    def add(self, number: int, cells: Sequence[str]) -> None:
        self.filled_cells += len(cells) - cells.count("")
        if self.filled_cells > MOST_CELLS:
            raise Unreadable(f"That is more than {MOST_CELLS:,} filled cells.")
        tidy = [cell and tidied(cell) for cell in cells]
        if any(tidy):
            self.rows.append(Row(number, tidy))
        if len(self.rows) > MOST_ROWS + 1:
            raise _too_long()


def tidied(text: str) -> str:
    """Returns a cell without stray spaces or control characters.

    Line breaks stay, since they part one skill from the next.
    """
    if text.isascii() and text.isprintable():  # As most cells are.
        return " ".join(text[:LONGEST_CELL].split())
    text = re.sub("[\u200b\ufeff]", "", text[:LONGEST_CELL])
    lines = (" ".join(writable(line).split()) for line in text.splitlines())
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def grids_in(file: File | Grid, most_sheets: int = MOST_SHEETS) -> list[Grid]:
    if isinstance(file, Grid):
        return [file]
    if isinstance(file, Workbook):
        return _sheets(file.data, most_sheets)
    text = _without_blank_end(file.text)
    if text.count("\n") + text.count("\r") - text.count("\r\n") > MOST_LINES:
        raise _too_long()
    return [_split(text, delimiter) for delimiter in _DELIMITERS if delimiter in text]


def _without_blank_end(text: str) -> str:
    """Drops the blank rows at the end. A spreadsheet saves each row that was ever formatted."""
    filled = len(text.rstrip(f'{_DELIMITERS} "\r\n'))
    line_end = re.compile("[\r\n]").search(text, filled)
    if line_end is None or text.count('"', line_end.end()) % 2:  # A quoted cell goes on.
        return text
    return text[: line_end.end()]


def _too_long() -> Unreadable:
    return Unreadable(
        f"That is more than {MOST_ROWS:,} rows, or {MOST_LINES:,} with the blank ones."
    )


def _split(text: str, delimiter: str) -> Grid:
    grid = _read(text, delimiter, quoted=True)
    # A paste leaves the quotes of "Big" Bob as they were typed.
    if grid.fault and delimiter == "\t" and not any(s.count('"') % 2 for s in text.splitlines()):
        return _read(text, delimiter, quoted=False)
    return grid


def _read(text: str, delimiter: str, *, quoted: bool) -> Grid:
    grid = Grid()
    line = 1
    quote = '"' if quoted else None
    lines = StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, strict=True, skipinitialspace=True
    )
    try:
        for cells in reader:
            spans_lines = reader.line_num > line
            if spans_lines and any(_swallows_a_row(cell, delimiter, grid) for cell in cells):
                raise csv.Error
            if any(cells):
                grid.add(line, [cell and _unguarded(cell) for cell in cells[:MOST_COLUMNS]])
            line = reader.line_num + 1
    except csv.Error:
        grid.fault = f"Row {line} has a quotation mark that is not closed where its cell ends."
    return grid


def _swallows_a_row(cell: str, delimiter: str, grid: Grid) -> bool:
    """Whether a cell holds a whole row, as when one stray quote is closed by another below."""
    width = len(grid.rows[-1].cells) if grid.rows else MOST_COLUMNS
    return "\n" in cell and cell.count(delimiter) >= max(1, width - 1)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and LIKE_A_FORMULA.match(cell) else cell


def _sheets(data: bytes, most: int) -> list[Grid]:
    try:
        trimmed = without_blanks(data)
        with warnings.catch_warnings(action="ignore"):  # Of styles, which we do not read.
            book = load_workbook(trimmed, read_only=True, data_only=True, keep_links=False)
            grids = []
            for sheet in book.worksheets[:most]:
                grid = Grid(title=sheet.title)
                grids.append(grid)
                for number, values in _filled_rows(sheet):
                    grid.add(number, ["" if each is None else _as_text(each) for each in values])
            return grids
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise Unreadable(
            "That workbook is damaged, or is not XLSX. Save it as XLSX or CSV."
        ) from error


def _filled_rows(sheet: Any) -> Iterator[tuple[int, tuple[object, ...]]]:
    sheet.reset_dimensions()  # Some programs state them wrongly.
    rows = sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True)
    for number, values in enumerate(rows, start=1):
        if number > MOST_LINES:
            raise _too_long()
        if values.count(None) < len(values):
            yield number, values


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)
