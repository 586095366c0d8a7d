"""Reading a figure that has a number for each side, such as the score."""

import re

from pbbl.competition.past_results.dated_figures import readings_of
from pbbl.competition.past_results.lines import Dated, Line, Pair
from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.grids import Row
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import Table, cells_at, plain, whole_number

MOST_SCORE = 99

_TWO_NUMBERS = re.compile(r"([0-9.,]*) ?[-–—−:] ?([0-9.,]*)")
_TIME_OF_DAY = re.compile(r"([0-9]+):([0-9]+):00( ?am)?", re.I)  # What a spreadsheet makes of 2:1.
_UNPLAYED = ("", "v", "vs", "tbd", "tbc", "na", "none")


def figure_in(table: Table, row: Row, key: str) -> Pair | Dated:
    """The home side's number and the away side's, from two columns or from one."""
    texts = [table.cell(row, f"{side}_{key}") for side in ("home", "away")]
    if not any(texts) and (cells := cells_at(row, _shared_places(table, row, key))):
        step = -1 if _has_away_on_the_left(table) else 1
        halves = cells if len(cells) == 2 else _halves_of(cells[0])
        if not halves:
            return _dated(cells[0], row, key, step)
        texts = halves[::step]
    home, away = (whole_number(each, f"Row {row.number}: the {key}", MOST_SCORE) for each in texts)
    return home, away


def places_of_figure(table: Table, row: Row, key: str) -> list[int]:
    """The cells that `figure_in` reads."""
    own = table.places_read(row, (f"home_{key}", f"away_{key}"))
    return own or _shared_places(table, row, key)


def _has_away_on_the_left(table: Table) -> bool:
    return table.columns["away"] < table.columns["home"]


def is_read_away_first(table: Table, row: Row, key: str) -> bool:
    """Whether only the order of the teams' columns says whose each number is."""
    has_own_columns = table.cell(row, f"home_{key}") or table.cell(row, f"away_{key}")
    return _has_away_on_the_left(table) and bool(table.cell(row, key)) and not has_own_columns


def with_order_settled(line: Line, questions: ImportQuestions) -> Line:
    if not line.away_first:
        return line
    text = "Away comes before Home in this file. In a figure such as 2-1, the first number is"
    options = {"away": "The away team's", "home": "The home team's"}
    if questions.assume("order", text, value="away", options=options) == "away":
        return line
    return line.but(**{figure: getattr(line, figure)[::-1] for figure in line.away_first})


def _shared_places(table: Table, row: Row, key: str) -> list[int]:
    """Returns the columns under a heading that names no side: one with both numbers, or two."""
    places = table.columns.get(key, [])
    headings = table.cells(table.header, key)
    if len(places) == 2 and plain(headings[0]) == plain(headings[1]):
        return places
    cells = dict(zip(places, table.cells(row, key), strict=True))
    if paired := [place for place in places if _halves_of(cells[place])]:
        return paired[:1]
    filled = [place for place in places if plain(cells[place]) not in _UNPLAYED]
    dated = [place for place in filled if readings_of(cells[place])]
    beside = table.places_read(row, [f"beside_{key}"])
    if filled and beside and places[0] not in dated:
        return [places[0], *beside]
    return (dated or filled)[:1]


def _halves_of(cell: str) -> list[str]:
    halves = _TWO_NUMBERS.fullmatch(cell) or _TIME_OF_DAY.fullmatch(cell)
    return [halves[1], halves[2]] if halves else []


def _dated(cell: str, row: Row, key: str, step: int) -> Dated:
    if readings := readings_of(cell):
        return Dated(cell, tuple((pair[::step][0], pair[::step][1]) for pair in readings))
    raise Unreadable(f"Row {row.number}: write the {key} as 2-1, not “{cell[:40]}”.")
