"""From a CSV, TSV or XLSX file to rows of text."""

import csv
import re
import unicodedata
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from io import BytesIO, StringIO
from zipfile import ZipFile

from openpyxl import load_workbook

from pbbl.leagues.sheets.characters import writable
from pbbl.leagues.sheets.files import File, Unreadable, Workbook

MOST_UNPACKED = 20 * 1024 * 1024
MOST_ROWS, MOST_COLUMNS, MOST_SHEETS, LONGEST_CELL = 10_000, 100, 20, 2_000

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

    def add(self, number: int, cells: Iterable[str]) -> None:
        tidy = [tidied(cell) for cell, _ in zip(cells, range(MOST_COLUMNS), strict=False)]
        if any(tidy):
            self.rows.append(Row(number, tidy))
        if len(self.rows) > MOST_ROWS + 1:
            raise Unreadable(f"That is more than {MOST_ROWS:,} rows.")


def tidied(text: str) -> str:
    """A line break stays, since it parts one skill from the next."""
    text = re.sub("[\u200b\ufeff]", "", text[:LONGEST_CELL])
    lines = (" ".join(writable(line).split()) for line in text.splitlines())
    return unicodedata.normalize("NFC", "\n".join(filter(None, lines)))


def grids_in(file: File) -> list[Grid]:
    if isinstance(file, Workbook):
        return _sheets(file.data)
    return [_split(file.text, delimiter) for delimiter in "\t;,|" if delimiter in file.text]


def _split(text: str, delimiter: str) -> Grid:
    grid = _read(text, delimiter, quoted=True)
    # A paste leaves the quotes of "Big" Bob as they were typed.
    if grid.fault and delimiter == "\t" and not any(s.count('"') % 2 for s in text.splitlines()):
        return _read(text, delimiter, quoted=False)
    return grid


def _read(text: str, delimiter: str, *, quoted: bool) -> Grid:
    grid, line, quote = Grid(), 1, '"' if quoted else None
    lines = StringIO(text, newline="")
    reader = csv.reader(
        lines, delimiter=delimiter, quotechar=quote, strict=True, skipinitialspace=True
    )
    try:
        for cells in reader:
            if any(_swallows_a_row(cell, delimiter, grid) for cell in cells):
                raise csv.Error
            grid.add(line, map(_unguarded, cells))
            line = reader.line_num + 1
    except csv.Error:
        grid.fault = f"Row {line} has a quotation mark that is not closed where its cell ends."
    return grid


def _swallows_a_row(cell: str, delimiter: str, grid: Grid) -> bool:
    """As when one stray quote is closed by another, further down."""
    width = len(grid.rows[-1].cells) if grid.rows else MOST_COLUMNS
    return "\n" in cell and cell.count(delimiter) >= max(1, width - 1)


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and LIKE_A_FORMULA.match(cell) else cell


def _sheets(data: bytes) -> list[Grid]:
    try:
        with ZipFile(BytesIO(data)) as parts:
            if sum(each.file_size for each in parts.infolist()) > MOST_UNPACKED:
                raise Unreadable("That workbook unpacks to more than 20 MB.")
        with warnings.catch_warnings(action="ignore"):  # Of styles, which we do not read.
            book = load_workbook(BytesIO(data), read_only=True, data_only=True, keep_links=False)
            grids = []
            for sheet in book.worksheets[:MOST_SHEETS]:
                grids.append(grid := Grid())
                rows = sheet.iter_rows(1, 2 * MOST_ROWS, 1, MOST_COLUMNS, values_only=True)
                for number, values in enumerate(rows, start=1):
                    if values.count(None) < len(values):
                        grid.add(number, map(_as_text, values))
            return grids
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise Unreadable(
            "That workbook is damaged, or is not XLSX. Save it as XLSX or CSV."
        ) from error


def _as_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
