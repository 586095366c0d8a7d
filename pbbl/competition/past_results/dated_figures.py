"""Recovering a figure such as 2-1 that a spreadsheet has turned into a date.

Which number came first depends on the spreadsheet's country, so the importer asks.
"""

import re

from pbbl.competition.past_results.dates import parts_of
from pbbl.competition.past_results.lines import Line
from pbbl.competition.past_results.months import month_called
from pbbl.core.digests import digest
from pbbl.documents.sheets.previews import ImportQuestions

_DAY_AND_MONTH = re.compile(r"[0-9]{1,2}(/[0-9]{1,2}|\. ?[0-9]{1,2}\.)|0[1-9]\.[0-9]{2}")
_ANY_LANGUAGE = re.compile(r"[0-9]{2}(-|\. ?)[^\W\d_]{3,9}\.?|[^\W\d_]{3,9}\.?[- ]00")


def readings_of(text: str) -> list[tuple[int, int]]:
    """What may have been typed, if this is a date. "02-Jan" was 2-1 or 1-2; "Feb-00" was 2-0."""
    parts = parts_of(text)
    months = [month for month in map(month_called, parts) if month]
    numbers = [int(part) for part in parts if part.isdecimal()]
    if not months and _ANY_LANGUAGE.fullmatch(text):  # It could be any month.
        found = (_readings(month, numbers[0], is_month_named=True) for month in range(1, 13))
        return sorted({reading for readings in found for reading in readings})
    if len(parts) not in (2, 3) or len(months) + len(numbers) < len(parts):
        return []
    year = None
    if len(parts) == 3 and len(months) < 2:
        year = numbers.pop(0 if len(parts[0]) == 4 else -1)
    elif len(months) != 1 and not _DAY_AND_MONTH.fullmatch(text):
        return []
    first, second = months + numbers
    return _readings(first, second, year=year, is_month_named=bool(months))


def _readings(
    first: int, second: int, *, year: int | None = None, is_month_named: bool
) -> list[tuple[int, int]]:
    if max(first, second) > 31:
        return []
    # No day is 0, so 2-0 is taken for February 2000.
    if is_month_named and second == 0:
        return [(first, 0)]
    if year in (0, 2000) and 1 in (first, second):
        return [(first * second, 0)]
    return sorted({(first, second), (second, first)}, reverse=True)


def with_dates_undone(line: Line, questions: ImportQuestions) -> Line:
    """Returns the line with its figures as typed. One question serves all rows with that date."""
    for figure, dated in line.dated.items():
        readings = {f"{home}-{away}": (home, away) for home, away in dated.readings}
        options = {
            key: f"{line.home} {home}–{away} {line.away}" for key, (home, away) in readings.items()
        }
        text = (
            f"Row {line.row}: a spreadsheet has turned the {figure} into a date, “{dated.text}”. "
            "What was typed? The answer serves every row with that date."
        )
        only = next(iter(options)) if len(options) == 1 else ""
        key = f"{figure}-{digest(dated.text)}"
        if answer := questions.choose(key, text, options, suggestion=only):
            line = line.but(**{figure: readings[answer]})
    return line
