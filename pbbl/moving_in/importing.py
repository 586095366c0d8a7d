"""What every importer is: it reads files, plans what they would do, does it, and takes it back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from pbbl.documents.sheets.files import NOT_UNICODE, Unreadable, is_unicode, open_file
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import Table, table_in
from pbbl.leagues.models import Act, League
from pbbl.moving_in.models import Import
from pbbl.rules.values import Value

R = TypeVar("R", bound=Value)

MOST_ROWS = 5_000
_ACCEPTED = "It can be CSV, TSV or XLSX, or cells pasted from a spreadsheet."


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes


class Reading(Value, Generic[R]):
    """All that the files say, before any name is looked up. A preview's form carries it."""

    rows: list[R]
    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class Step(Value):
    """One line of a preview."""

    text: str
    what: Any = None  # For `carry_out`.
    detail: str = ""
    problem: str = ""
    is_known: bool = False

    @property
    def is_new(self) -> bool:
        return not (self.is_known or self.problem)


class Importer(Generic[R]):
    key: ClassVar[str]  # It is stored, and in the address.
    title: ClassVar[str]
    about: ClassVar[str]
    unit: ClassVar[tuple[str, str]]  # What one step brings in, and several.
    template: ClassVar[Sequence[Sequence[object]]]
    takes_many_files: ClassVar[bool] = False
    reading: type[Reading[R]]

    def read(self, uploads: Sequence[Upload]) -> Reading[R]:
        raise NotImplementedError

    def plan(self, rows: Sequence[R], league: League, questions: ImportQuestions) -> list[Step]:
        raise NotImplementedError

    def carry_out(self, act: Act, record: Import, new: Sequence[Any]) -> None:
        """Stores the `what` of each new step, and fills the record in."""
        raise NotImplementedError

    def take_back(self, act: Act, record: Import) -> None:
        """Undoes `carry_out`. The record is deleted already."""
        raise NotImplementedError


@dataclass(frozen=True)
class Cells:
    """One row of a table, read by the keys of its columns."""

    number: int
    by_key: Mapping[str, str]

    def __getitem__(self, key: str) -> str:
        return " ".join(self.by_key.get(key, "").split())

    def needed(self, key: str) -> str:
        if not self[key]:
            raise Unreadable(f"Row {self.number} has no {key}.")
        return self[key]


@dataclass(frozen=True)
class Sheet:
    """The one table in a file."""

    table: Table
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, upload: Upload, headings: Mapping[str, str], needs: Sequence[str]) -> "Sheet":
        file = open_file(upload.data, _ACCEPTED)
        in_words = " and ".join(key.capitalize() for key in needs)
        table = table_in(file, headings, lambda found: set(needs) <= set(found), needs=in_words)
        if not table.body:
            raise Unreadable("It has headings, and no rows.")
        return cls(table, () if is_unicode(file) else (NOT_UNICODE,))

    def reading(self, rows: list[R]) -> Reading[R]:
        table = self.table
        notes = table.notes_on_unread_columns(
            table.body, lambda row: table.places_read(row, table.columns)
        )
        return Reading(rows, tuple(notes), self.warnings)


def cells_of(table: Table, *, repeated: Sequence[str] = ()) -> Iterator[Cells]:
    """Yields each row. One that leaves the first `repeated` column empty has those from above."""
    if len(table.body) > MOST_ROWS:
        raise Unreadable(f"It has over {MOST_ROWS:,} rows. Bring it in in parts.")
    above: dict[str, str] = {}
    for row in table.body:
        cells = {key: table.cell(row, key) for key in table.columns}
        if repeated and not cells.get(repeated[0]):
            cells |= {key: cells.get(key) or above.get(key, "") for key in repeated}
        above = cells
        yield Cells(row.number, cells)
