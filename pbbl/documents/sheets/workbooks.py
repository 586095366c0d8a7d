"""Making an XLSX file safe to open: openpyxl spends as long on a blank cell as on a full one."""

import re
from io import BytesIO
from zipfile import ZipFile

from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.markup import elements_in, require_no_expansion

MOST_UNPACKED = 20 * 1024 * 1024
MOST_PARTS = 1_000
MOST_ELEMENTS = 600_000  # A filled cell is two, or three with a formula.
MOST_BLANKS = 50_000  # Of those that cannot be taken out.
MOST_STYLE_ELEMENTS = 50_000

_STYLES = "xl/styles.xml"
_UNPLACED = re.compile(rb'<(?:c|row)(?! r=")[\s/>]')
_BLANK_CELLS = re.compile(rb'<c r="[^<>]*+(?:(?<=/)>|></c>)')
_BLANK_ROWS = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)')
_ANY_BLANK = re.compile(rb"<(?:\w++:)?(?:c|row)\b[^<>]*+(?:(?<=/)>|></)")


def without_blanks(data: bytes) -> BytesIO:
    """The same workbook, less the cells and rows that hold nothing but a format."""
    trimmed = BytesIO()
    elements = 0
    with ZipFile(BytesIO(data)) as source, ZipFile(trimmed, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if sum(part.file_size for part in parts.values()) > MOST_UNPACKED:
            raise Unreadable("That workbook unpacks to more than 20 MB.")
        if len(parts) > MOST_PARTS:
            raise _too_much("sheets and pictures")
        for name, part in parts.items():
            with source.open(part) as opened:
                content = opened.read(part.file_size)
            require_no_expansion(content)
            if name.startswith("xl/worksheets/"):
                content = _filled_part_of(content)
            if name == _STYLES and elements_in(content) > MOST_STYLE_ELEMENTS:
                raise _too_much("styles")
            elements += elements_in(content)
            if elements > MOST_ELEMENTS:
                raise _too_much("cells")
            target.writestr(name, content)
    return trimmed


def _filled_part_of(sheet: bytes) -> bytes:
    # A cell or row that does not give its place is found by counting those before it.
    if not _UNPLACED.search(sheet):
        sheet = _BLANK_ROWS.sub(b"", _BLANK_CELLS.sub(b"", sheet))
    for count, _ in enumerate(_ANY_BLANK.finditer(sheet), start=1):
        if count > MOST_BLANKS:
            raise _too_much("blank cells")
    return sheet


def _too_much(what: str) -> Unreadable:
    return Unreadable(f"That workbook has too many {what}. Copy the table into a new one.")
