"""A figure that has a number for each side, such as the score."""

import re

from pbbl.competition.past_results.dated_figures import readings_of
from pbbl.competition.past_results.lines import Dated, Line, Pair
from pbbl.leagues.sheets.files import Unreadable
from pbbl.leagues.sheets.grids import Row
from pbbl.leagues.sheets.previews import Interview
from pbbl.leagues.sheets.tables import Table, plain, whole_number

MOST_SCORE = 99

_TWO_NUMBERS = re.compile(r"([0-9.,]*) ?[-–—−:] ?([0-9.,]*)")
_TIME_OF_DAY = re.compile(r"([0-9]+):([0-9]+):00( ?am)?", re.I)  # What a spreadsheet makes of 2:1.
_UNPLAYED = ("", "v", "vs", "tbd", "tbc", "na", "none")


def figure_in(table: Table, row: Row, key: str) -> Pair | Dated:
    """The home side's number and the away side's, from two columns or from one."""
    texts = [table.cell(row, f"{side}_{key}") for side in ("home", "away")]
    if not any(texts) and key in table.columns:
        step = -1 if _has_away_on_the_left(table) else 1
        halves = _left_and_right(table, row, key)
        if halves is None:
            return _dated(table, row, key, step)
        texts = halves[::step]
    home, away = (whole_number(each, f"Row {row.number}: the {key}", MOST_SCORE) for each in texts)
    return home, away


def _has_away_on_the_left(table: Table) -> bool:
    return table.columns["away"] < table.columns["home"]


def is_read_away_first(table: Table, row: Row, key: str) -> bool:
    """Whether only the order of the teams' columns says whose each number is."""
    has_own_columns = table.cell(row, f"home_{key}") or table.cell(row, f"away_{key}")
    return _has_away_on_the_left(table) and bool(table.cell(row, key)) and not has_own_columns


def with_order_settled(line: Line, interview: Interview) -> Line:
    if not line.away_first:
        return line
    text = "Away comes before Home in this file. In a figure such as 2-1, the first number is"
    options = {"away": "The away team's", "home": "The home team's"}
    if interview.assume("order", text, "away", options) == "away":
        return line
    return line.but(**{figure: getattr(line, figure)[::-1] for figure in line.away_first})


def _left_and_right(table: Table, row: Row, key: str) -> list[str] | None:
    cells, headings = table.cells(row, key), table.cells(table.header, key)
    if len(cells) == 2 and plain(headings[0]) == plain(headings[1]):
        return cells
    for cell in cells:
        if halves := _TWO_NUMBERS.fullmatch(cell) or _TIME_OF_DAY.fullmatch(cell):
            return [halves[1], halves[2]]
    if all(plain(cell) in _UNPLAYED for cell in cells):
        return ["", ""]
    beside = table.cell(row, f"beside_{key}")
    if beside and not readings_of(cells[0]):
        return [cells[0], beside]
    return None


def _dated(table: Table, row: Row, key: str, step: int) -> Dated:
    for cell in table.cells(row, key):
        if readings := readings_of(cell):
            return Dated(cell, tuple((pair[::step][0], pair[::step][1]) for pair in readings))
    written = table.cell(row, key)[:40]
    raise Unreadable(f"Row {row.number}: write the {key} as 2-1, not “{written}”.")
