"""Rows as a CSV or XLSX download. Text stays text."""

import csv
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO, StringIO
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell

from pbbl.documents.sheets.characters import writable
from pbbl.documents.sheets.grids import LIKE_A_FORMULA

Rows = Iterable[Sequence[Any]]
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def is_a_download(request: HttpRequest) -> bool:
    return request.GET.get("download") in ("csv", "xlsx")


def page_or_download(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    name: str,
    rows: Callable[[], Rows],
) -> HttpResponse:
    """Renders a page that includes `parts/downloads.html`, or the download that is asked for."""
    if request.GET.get("download") == "csv":
        return _attachment(
            as_csv(rows()), name=name, extension="csv", content_type="text/csv; charset=utf-8"
        )
    if request.GET.get("download") == "xlsx":
        return workbook_response(name, {"Sheet 1": rows()})
    return render(request, template, context)


def workbook_response(name: str, sheets: Mapping[str, Rows]) -> HttpResponse:
    return _attachment(as_xlsx(sheets), name=name, extension="xlsx", content_type=_XLSX)


def _attachment(data: bytes, name: str, extension: str, content_type: str) -> HttpResponse:
    file = f"{slugify(name, allow_unicode=True) or 'download'}.{extension}"
    disposition = content_disposition_header(True, file)
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})


def as_csv(rows: Rows) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel spoils every accent.


def _guarded(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = writable(value)
    return f"'{text}" if LIKE_A_FORMULA.match(text) else text


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    book = Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([_text(sheet, each) if isinstance(each, str) else each for each in row])
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def _text(sheet: Any, text: str) -> Cell:
    cell = WriteOnlyCell(sheet, writable(text))
    cell.data_type = "s"
    return cell
