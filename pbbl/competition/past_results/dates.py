"""Dates as people write them. Whether 03/04 is in March is settled by the rest, or asked."""

import re
from calendar import month_abbr
from collections.abc import Sequence
from datetime import date, datetime, timedelta
from functools import cache

from dateutil import parser

from pbbl.competition.past_results.lines import Line
from pbbl.competition.past_results.months import month_called
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.previews import ImportQuestions

_ORDERS = {"day": "Day first: 03/04 is 3 April", "month": "Month first: 03/04 is 4 March"}
_EARLIEST = date(1986, 1, 1)
_DAY_ZERO = date(1899, 12, 30)  # From which a spreadsheet counts its days.
_SERIALS = range(36_526, 73_051)  # The years 2000 to 2099.
_TIME = re.compile(r"[t ]\d{1,2}(:\d\d|(\.\d\d)? ?[ap]m).*", re.I)


def dates_of(lines: Sequence[Line], today: date, questions: ImportQuestions) -> dict[int, date]:
    """Returns each row's date, or nothing while the order of day and month is an open question."""
    dated = [line for line in lines if line.date]
    read = cache(_read)  # Many rows share a day.
    readings = {order: [read(line.date, order) for line in dated] for order in _ORDERS}
    possible = [order for order, days in readings.items() if all(days)]
    if not possible:
        days = min(readings.values(), key=lambda days: days.count(None))
        line = dated[days.index(None)]
        raise Unreadable(
            f"Row {line.row}: “{line.date}” is not a date like the rest. Write 2027-03-31."
        )
    order = possible[0]
    if possible[1:] and readings["day"] != readings["month"]:
        both = zip(dated, *readings.values(), strict=True)
        line = next(line for line, day, month in both if day != month)
        text = f"Row {line.row}: “{line.date}” can be read in two ways."
        order = questions.choose("dates", text, _ORDERS, suggestion="day")
    found = {
        line.row: day for line, day in zip(dated, readings.get(order, ()), strict=False) if day
    }
    written = {line.row: spelled_out(line.date) for line in dated}
    for row, day in found.items():
        # Or 26-04-03 would pass for a day in 2003.
        if day.year < today.year - 2 and str(day.year) not in written[row]:
            raise Unreadable(f"Row {row}: write the year of “{written[row]}” in full.")
        if not _EARLIEST <= day <= today:
            raise Unreadable(f"Row {row}: no match can have been played on {day}.")
    return found


def spelled_out(text: str) -> str:
    """Turns a spreadsheet's count of days, such as 46054, into 2026-02-01. Other text is kept."""
    serial = re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", text)
    if serial and int(serial[1]) in _SERIALS:
        return (_DAY_ZERO + timedelta(days=int(serial[1]))).isoformat()
    return text


def parts_of(text: str) -> list[str]:
    """The numbers and words of a date, without its time of day."""
    return re.findall(r"[0-9]+|[^\W\d_]+", _TIME.sub("", spelled_out(text[:60])))


def _read(text: str, order: str) -> date | None:
    """Returns the date, or None unless it is whole and has its day and month in that order."""
    parts = parts_of(text)
    numbers = [part for part in parts if part.isdecimal()]
    months = [month_abbr[month] for month in map(month_called, parts) if month]
    # The library would make up a missing part.
    if [len(each) for each in numbers] != [8] and len(numbers + months) != 3:
        return None
    is_in_doubt = not months and len(numbers[0]) <= 2
    try:
        day = parser.parse(
            " ".join(months + numbers),
            dayfirst=is_in_doubt and order == "day",
            default=datetime.min,
        ).date()
    except (ValueError, OverflowError):
        return None
    # The library takes the other order where this one gives no date.
    if is_in_doubt and int(numbers[0]) != (day.day if order == "day" else day.month):
        return None
    return day
