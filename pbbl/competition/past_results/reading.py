"""Results from a spreadsheet, as it tells them."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from pbbl.competition.past_results.figures import figure_in, is_read_away_first
from pbbl.competition.past_results.kinds import is_just_a_kind, kind_named_in
from pbbl.competition.past_results.lines import Dated, Line, Pair
from pbbl.leagues.sheets.files import NOT_UNICODE, File, Text, Unreadable, is_unicode, open_file
from pbbl.leagues.sheets.grids import Row
from pbbl.leagues.sheets.tables import (
    Table,
    is_blank,
    plain,
    synonyms,
    table_in,
    whole_number,
    yes_or_no,
)
from pbbl.rules.values import Value

MOST_GATE, MOST_ROUND = 1_000_000, 999

_ACCEPTED = "Results can be CSV, TSV or XLSX, or cells pasted from a spreadsheet."
_ROUND_WORD = r"(?:round|rd|r|week|wk|matchday|md)\.? ?"
_ROUND_HEADING = re.compile(r"(?:round|week|matchday) ?([0-9]{1,3})\b", re.I)
_FLAGS = {"is_playoff": "Play-off", "is_friendly": "Friendly"}


class Remarks(Value):
    """What the preview must say about the file itself."""

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Section:
    """What a heading such as "Round 2" or "Play-offs" says of the rows under it."""

    round: int | None = None
    label: str = ""


_FIGURES = {
    "score": "Score, Result, Final score, TD, TDs, Touchdowns, Goals",
    "casualties": "Casualties, Cas",
    "deaths": "Deaths, Dead, Fatalities",
}


def _columns(home: str, away: str) -> dict[str, str]:
    """A figure comes as one column, "2-1", or as two that are marked with these words."""
    marked = {
        f"{side}_{key}": ",".join(
            f"{mark} {name}, {name} {mark}"
            for mark in marks.split(",")
            for name in names.split(",")
        )
        for side, marks in (("home", f"{home}, Team 1, 1"), ("away", f"{away}, Team 2, 2"))
        for key, names in _FIGURES.items()
    }
    return synonyms(
        date="Date, Played, Played on, Date played, Match date, When",
        round="Round, Rd, Week, Matchday, Round no",
        home="Home, Home team, Team 1, Team A, Host, Hosts",
        away="Away, Away team, Team 2, Team B, Visitor, Visitors, Guest",
        gate="Gate, Attendance, Crowd, Fans, Spectators",
        kind="Type, Kind, Match type, Game type, Stage, Phase, Competition, Tournament",
        is_playoff="Play-off, Play-offs, Is play-off, Play-off match, Is play-off match, Knock-out,"
        "Post-season",
        is_friendly="Friendly, Is friendly, Friendly match, Is friendly match, Exhibition",
        **_FIGURES,
        **marked,
    )


def _table_of(file: File) -> Table:
    """A is for away, unless the teams are A and B."""
    needs = "Home, Away and the scores"
    table = table_in(file, _columns("Home, H", "Away, A, Visitor"), _has_teams, needs)
    if plain(table.cell(table.header, "home")) == "teama":
        table = table_in(file, _columns("A, Team A", "B, Team B"), _has_teams, needs)
    if not ("score" in table.columns or {"home_score", "away_score"} <= set(table.columns)):
        raise Unreadable(f"Row {table.header.number} has no heading for both teams' scores.")
    return _with_merged_headings(table)


def _with_merged_headings(table: Table) -> Table:
    """A figure's heading may span two columns, the second of which then has none."""
    beside = {}
    for key in _FIGURES.keys() & table.columns.keys():
        place = table.columns[key][0] + 1
        is_unheaded = not any(table.header.cells[place : place + 1])
        if is_unheaded and any(table.cell(row, key).isdecimal() for row in table.body):
            beside[f"beside_{key}"] = [place]
    return replace(table, columns=table.columns | beside)


def _has_teams(found: Collection[str]) -> bool:
    return "home" in found and "away" in found


def results_in(data: bytes) -> tuple[list[Line], Remarks]:
    file = open_file(data, _ACCEPTED)
    if isinstance(file, Text) and file.is_markup:
        raise Unreadable(f"That is XML or a web page. {_ACCEPTED}")
    table = _table_of(file)
    lines = list(_lines_of(table))
    if not lines:
        raise Unreadable("No row of it has two teams and a score.")
    numbers = {line.row for line in lines}
    rows = [row for row in table.body if row.number in numbers]
    superseded = [key for key in _FIGURES if all(table.cell(row, f"home_{key}") for row in rows)]
    notes = table.without(*superseded).notes_on_other_columns(rows)
    return lines, Remarks(tuple(notes), () if is_unicode(file) else (NOT_UNICODE,))


def _lines_of(table: Table) -> Iterator[Line]:
    """A row with no score has not been played, and a row with no teams is a total or a title."""
    section = _Section()
    for heading in filter(None, map(_heading_in, table.above)):
        section = _section_under(heading, section)
    for row in table.body:
        home, away = table.cell(row, "home"), table.cell(row, "away")
        if heading := _heading_in(row):
            section = _section_under(heading, section)
        elif not (home or away) or (plain(home + away).startswith("total") and not (home and away)):
            continue
        elif figure_in(table, row, "score") != (None, None):
            if not (home and away):
                raise Unreadable(f"Row {row.number} has a score, and only one team.")
            yield _line(table, row, section)


def _heading_in(row: Row) -> str:
    """A row that says "Round 2" or "Play-offs", with at most a date beside it."""
    first, *rest = filter(None, row.cells)
    is_a_heading = _ROUND_HEADING.match(first) or is_just_a_kind(first)
    return first if is_a_heading and len(rest) <= 1 else ""


def _section_under(heading: str, section: _Section) -> _Section:
    numbered = _ROUND_HEADING.match(heading)
    if not numbered:
        return _Section(label=heading)
    # Play-offs have rounds of their own. Friendlies have none, so a round ends them.
    label = section.label if kind_named_in(section.label) == "playoff" else ""
    return _Section(int(numbered[1]) or None, label)


def _line(table: Table, row: Row, section: _Section) -> Line:
    where = f"Row {row.number}"
    pairs: dict[str, Pair] = {}
    dated = {}
    for key in _FIGURES:
        figure = figure_in(table, row, key)
        if isinstance(figure, Dated):
            dated[key] = figure
        pairs[key] = figure.readings[0] if isinstance(figure, Dated) else figure
    ours, theirs = pairs["score"]
    if ours is None or theirs is None:
        raise Unreadable(f"{where} has only one team's score.")
    gate = whole_number(table.cell(row, "gate"), f"{where}: the gate", MOST_GATE)
    if gate and gate < 1_000:
        raise Unreadable(f"{where}: a gate of {gate} is too few. For thousands, write {gate}k.")
    return Line(
        row=row.number,
        date=table.cell(row, "date")[:60],
        round=_round(table, row) or section.round,
        home=table.cell(row, "home")[:100],
        away=table.cell(row, "away")[:100],
        score=(ours, theirs),
        gate=gate or None,
        casualties=pairs["casualties"],
        deaths=pairs["deaths"],
        label=_label(table, row, section)[:40],
        away_first=tuple(key for key in _FIGURES if is_read_away_first(table, row, key)),
        dated=dated,
    )


def _round(table: Table, row: Row) -> int | None:
    text = table.cell(row, "round")
    if kind_named_in(text) in ("playoff", "friendly"):
        return None
    number = re.sub(f"^{_ROUND_WORD}", "", text, flags=re.I)
    return whole_number(number, f"Row {row.number}: the round", MOST_ROUND)


def _label(table: Table, row: Row, section: _Section) -> str:
    """Whatever says that it may not be a league match: a tick, its round, a type or a note."""
    for key, name in _FLAGS.items():
        flag = table.cell(row, key)
        if yes_or_no(flag):
            return name
        if yes_or_no(flag) is None:
            return flag if is_just_a_kind(flag) else f"{table.cell(table.header, key)}: {flag}"
    types = [cell for cell in table.cells(row, "kind") if not is_blank(cell)]
    others = (row.cells[place] for place in table.other_columns([row]))
    # Elsewhere, "Final" or "F" may be the state of the score.
    notes = [cell for cell in others if is_just_a_kind(cell) and plain(cell) not in ("final", "f")]
    for text in (*types, table.cell(row, "round"), *notes, section.label):
        if kind_named_in(text) in ("playoff", "friendly"):
            return text
    return next((text for text in types if kind_named_in(text) is None), "")
