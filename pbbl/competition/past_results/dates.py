"""Dates as people write them. Whether 03/04 is in March is settled by the rest, or asked."""

import re
from calendar import month_name
from collections.abc import Sequence
from datetime import date, timedelta

from pbbl.competition.past_results.lines import Line
from pbbl.leagues.sheets.files import Unreadable
from pbbl.leagues.sheets.previews import Interview

MONTHS = {name[:3].lower(): number for number, name in enumerate(month_name) if name}
_ORDERS = {"day": "Day first: 03/04 is 3 April", "month": "Month first: 03/04 is 4 March"}
_EARLIEST = date(1986, 1, 1)
_DAY_ZERO = date(1899, 12, 30)  # From which a spreadsheet counts its days.
_SERIALS = range(36_526, 73_051)  # The years 2000 to 2099.


def dates_of(lines: Sequence[Line], today: date, interview: Interview) -> dict[int, date]:
    """By row. It is empty while the order of day and month is an open question."""
    dated = [line for line in lines if line.date]
    readings = {order: [_read(line.date, order) for line in dated] for order in _ORDERS}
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
        order = interview.choose("dates", text, _ORDERS, _ORDERS["day"])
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
    """A date whose cell has lost its format is a count of days: 46054 is 2026-02-01."""
    serial = re.fullmatch(r"([0-9]{5})([.,][0-9]+)?", text)
    if serial and int(serial[1]) in _SERIALS:
        return (_DAY_ZERO + timedelta(days=int(serial[1]))).isoformat()
    return text


def _read(text: str, order: str) -> date | None:
    text = re.sub(r"[t ]\d{1,2}(:\d\d|(\.\d\d)? ?[ap]m).*", "", spelled_out(text).lower())
    months = [MONTHS[word[:3]] for word in re.findall("[a-z]{3,}", text) if word[:3] in MONTHS]
    parts = re.findall("[0-9]+", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text))
    numbers = [*map(int, parts)]
    if len(months) == 1 and len(parts) == 2:
        month, (day, year) = months[0], numbers[:: -1 if len(parts[0]) == 4 else 1]
    elif len(parts) != 3:
        return None
    elif len(parts[0]) == 4:
        year, month, day = numbers
    else:
        day, month, year = numbers if order == "day" else (numbers[1], numbers[0], numbers[2])
    try:
        return date(year + 2000 * (year < 100), month, day)
    except (ValueError, OverflowError):
        return None
