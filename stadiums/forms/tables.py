"""The forms for the tables that a league may edit."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, get_args

from django import forms
from django.forms import BoundField
from msgspec import inspect

from pbbl.core.edit_forms import EditForm, MergedField, Replaces
from pbbl.rules.stadiums.tables import Band, Forecast, Sky, Tables
from pbbl.rules.stadiums.upkeep import share_in_words

SPARE_ROWS = 3
MOST_ROWS = 20

FIGURES = {
    "heat_from": "Sun is Sweltering Heat from severity",
    "hurricane_from": "Wind is a Hurricane from severity",
    "fog_from": "Mist is Fog from severity",
    "blizzard_from": "Snow is a Blizzard from severity",
    "bites_at": "A pitch track bites at",
    "nice_dries_by": "A nice day adds to dry",
    "cut_die_less": "A match cuts the pitch by D6 less",
    "groundskeeper_die": "Sides of the groundskeeper's die",
    "reroll_bill_on": "A re-roll needs upkeep on a D6 of up to",
}


class _ShareField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return share_in_words(value) if isinstance(value, Fraction) else value

    def clean(self, value: Any) -> str | None:
        text = "".join(super().clean(value).split())
        if not text:
            return None
        if not re.fullmatch(r"\d{1,3}%?|\d{1,3}/[1-9]\d{0,2}", text):
            raise forms.ValidationError("Write a share like 10% or 1/3.")
        share = Fraction(text) if "/" in text else Fraction(int(text.rstrip("%")), 100)
        if share > 1:
            raise forms.ValidationError("A bill is 100% at most.")
        return str(share)


class _SeverityField(forms.CharField):
    def clean(self, value: Any) -> tuple[int, int]:
        text = "".join(super().clean(value).upper().split())
        written = re.fullmatch(r"(\d)?|(?:(\d)\+)?D([2-8])|D([2-8])\+(\d)", text)
        if not written:
            raise forms.ValidationError("Write a severity like 2, D6 or 3 + D3.")
        alone, base, sides, sides_first, base_last = written.groups()
        return int(alone or base or base_last or 0), int(sides or sides_first or 0)


def result_in_words(result: object) -> str:
    return share_in_words(Fraction(result)) if isinstance(result, str) else str(result)


class TableForm(EditForm):
    """Rows of from, to and a result. A row with no result is left out.

    Rows move when one is added, so two people's edits are never merged cell by cell.
    """

    template_name = "stadiums/table_form.html"
    name: str
    title: str
    note: str
    columns: dict[str, str]  # The heading of each, by the key that its fields' names end in.

    def __init__(self, *, data: Any, prefix: str, rows: Sequence[Band[Any]]) -> None:
        now = "; ".join(f"{row.span}: {result_in_words(row.result)}" for row in rows)
        warning = f"After you opened the page, this table became “{now}”."
        super().__init__(data, prefix=prefix, replaces=Replaces(rows, warning))
        # The page that was sent may have had more rows than the table now needs.
        sent = sum(self.add_prefix(self._key(n, "from")) in self.data for n in range(MOST_ROWS))
        self.size = min(MOST_ROWS, max(sent, len(rows) + SPARE_ROWS))
        for n, row in enumerate([*rows, *[None] * self.size][: self.size]):
            ends = (row.low, row.high) if row else (None, None)
            cells = [forms.IntegerField(min_value=-99, max_value=99, initial=end) for end in ends]
            fields = [*cells, *self.result_fields(row)]
            for (column, heading), field in zip(self.columns.items(), fields, strict=True):
                field.required = False
                field.widget.attrs["aria-label"] = f"Row {n + 1}: {heading}"
                self.fields[self._key(n, column)] = field

    @property
    def headings(self) -> list[str]:
        return list(self.columns.values())

    def result_fields(self, row: Band[Any] | None) -> list[forms.Field]:
        raise NotImplementedError

    def result(self, *cells: Any) -> object:
        return cells[0]

    def grid(self) -> list[list[BoundField]]:
        return [[self[self._key(n, column)] for column in self.columns] for n in range(self.size)]

    def clean(self) -> dict[str, Any]:
        rows = []
        for n, fields in enumerate(self.grid() if not self.errors else [], start=1):
            low, high, *cells = (self.cleaned_data[field.name] for field in fields)
            if cells[0] not in (None, ""):
                rows.append(Band(low, high, self.result(*cells)))
            elif (low, high) != (None, None):
                raise forms.ValidationError(f"Row {n} has no result. Give one, or empty the row.")
        return {"name": self.name, "rows": rows}

    def fields_to_keep(self) -> set[str]:
        return super().fields_to_keep() if self._is_left_alone() else set()

    def kept_labels(self) -> list[str]:
        return [self.title] if self.kept else []

    def conflicts(self) -> list[MergedField]:
        return []

    def replaces_a_newer_value(self) -> bool:
        if self._is_left_alone() or all(field.is_as_stored for field in self.merged_fields()):
            return False
        return super().replaces_a_newer_value()

    def _is_left_alone(self) -> bool:
        return all(field.is_left_alone for field in self.merged_fields())

    def _key(self, row: int, column: str) -> str:
        return f"{row}-{column}"


class CollapseForm(TableForm):
    name = "collapse"
    title = "Collapse"
    note = "By touchdowns so far, the highest 2D6 that brings a Not-so-Grandstand down."
    columns = {"from": "From", "to": "To", "collapses": "Collapses on"}

    def result_fields(self, row: Band[Any] | None) -> list[forms.Field]:
        return [forms.IntegerField(min_value=0, max_value=12, initial=row and row.result)]


class MaintenanceForm(TableForm):
    name = "maintenance"
    title = "Maintenance"
    note = "By 2D6 less its age, the share of a construction's list price to pay."
    columns = {"from": "From", "to": "To", "bill": "Bill"}

    def result_fields(self, row: Band[Any] | None) -> list[forms.Field]:
        return [_ShareField(initial=row and Fraction(row.result))]


class WeatherForm(TableForm):
    name = "weather"
    title = "Weather"
    note = "By 2D6, the kind of weather and its severity."
    columns = {"from": "From", "to": "To", "kind": "Kind", "severity": "Severity"}

    def result_fields(self, row: Band[Any] | None) -> list[forms.Field]:
        skies = [("", ""), *((sky, sky.capitalize()) for sky in get_args(Sky))]
        return [
            forms.ChoiceField(choices=skies, initial=row and row.result.sky),
            _SeverityField(initial=row and row.result.severity),
        ]

    def result(self, *cells: Any) -> object:
        sky, severity = cells
        return Forecast(sky) if sky == "nice" else Forecast(sky, *severity)


TABLE_FORMS = (CollapseForm, MaintenanceForm, WeatherForm)


class FiguresForm(EditForm):
    def __init__(self, *, data: Any, prefix: str, tables: Tables) -> None:
        super().__init__(
            data, prefix=prefix, initial={name: getattr(tables, name) for name in FIGURES}
        )
        described = inspect.type_info(Tables)
        assert isinstance(described, inspect.StructType)
        for field in described.fields:
            if isinstance(field.type, inspect.IntType):
                self.fields[field.name] = forms.IntegerField(
                    label=FIGURES[field.name], min_value=field.type.ge, max_value=field.type.le
                )

    def clean(self) -> dict[str, Any]:
        return {"figures": dict(self.cleaned_data)}


class ResetForm(EditForm):
    is_sure = forms.BooleanField(label="Throw away this league's changes")

    def __init__(self, *, data: Any, prefix: str, tables: Tables) -> None:
        warning = "The tables were changed after you opened the page. It now shows them."
        super().__init__(data, prefix=prefix, replaces=Replaces(tables, warning))

    def clean(self) -> dict[str, Any]:
        return {}
