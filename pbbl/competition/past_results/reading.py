"""Reading the lines of results out of a spreadsheet."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from pbbl.competition.past_results.figures import figure_in, is_read_away_first, places_of_figure
from pbbl.competition.past_results.kinds import (
    is_just_a_kind,
    kind_named_in,
    may_be_outside_the_league,
    mentions_another_kind,
)
from pbbl.competition.past_results.lines import Dated, Line, Pair
from pbbl.competition.past_results.sections import ROUND_WORD, Section, is_a_title, text_of
from pbbl.documents.sheets.files import NOT_UNICODE, File, Text, Unreadable, is_unicode, open_file
from pbbl.documents.sheets.grids import Row
from pbbl.documents.sheets.tables import (
    Table,
    is_blank,
    plain,
    synonyms,
    table_in,
    whole_number,
    yes_or_no,
)
from pbbl.rules.values import Value

MOST_GATE = 1_000_000
MOST_ROUND = 999

_ACCEPTED = "Results can be CSV, TSV or XLSX, or cells pasted from a spreadsheet."
_MOST_TITLES_NAMED = 10
_LONGEST_LABEL = 100
_SINGLE = ("date", "round", "home", "away", "gate")
_FLAGS = {"is_playoff": "Play-off", "is_friendly": "Friendly"}


class Remarks(Value):
    """What the preview must say about the file itself."""

    notes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


_FIGURES = {
    "score": "Score, Result, Final score, TD, TDs, Touchdowns, Goals",
    "casualties": "Casualties, Cas",
    "deaths": "Deaths, Dead, Fatalities",
}


def _columns(home: str, away: str) -> dict[str, str]:
    """Returns the key of each heading that a results file may have.

    A figure comes as one column, "2-1", or as two whose headings hold a word from `home` and from
    `away`.
    """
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


def _table_of(file: File, more: Mapping[str, str]) -> Table:
    """Finds the table of results. In a heading, A means away, unless the teams are A and B."""
    needs = "Home, Away and the scores"
    table = table_in(
        file,
        _columns("Home, H", "Away, A, Visitor") | dict(more),
        is_enough=_has_teams,
        needs=needs,
    )
    if plain(table.cell(table.header, "home")) == "teama":
        table = table_in(
            file, _columns("A, Team A", "B, Team B") | dict(more), is_enough=_has_teams, needs=needs
        )
    if not ("score" in table.columns or {"home_score", "away_score"} <= set(table.columns)):
        raise Unreadable(f"Row {table.header.number} has no heading for both teams' scores.")
    return _with_merged_headings(table)


def _with_merged_headings(table: Table) -> Table:
    """Adds the second column of each figure whose heading spans two."""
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
    _, lines, remarks = table_of_results(data, {})
    return lines, remarks


def table_of_results(data: bytes, more: Mapping[str, str]) -> tuple[Table, list[Line], Remarks]:
    """`more` has the headings of any further columns, which the caller reads from the table."""
    file = open_file(data, _ACCEPTED)
    if isinstance(file, Text) and file.is_markup:
        raise Unreadable(f"That is XML or a web page. {_ACCEPTED}")
    table = _table_of(file, more)
    lines, titles = _lines_and_unread_titles(table)
    if not lines:
        raise Unreadable("No row of it has two teams and a score.")
    labels = {line.row: line.label for line in lines}
    rows = [row for row in table.body if row.number in labels]
    notes = table.notes_on_unread_columns(
        rows,
        lambda row: {
            *_places_read(table, row, labels[row.number]),
            *table.places_read(row, more.values()),
        },
    )
    notes += _notes_on_titles(titles)
    return table, lines, Remarks(tuple(notes), () if is_unicode(file) else (NOT_UNICODE,))


def _places_read(table: Table, row: Row, label: str) -> set[int]:
    places = {*table.places_read(row, (*_SINGLE, *_FLAGS)), *table.columns.get("kind", ())}
    places.update(n for n, cell in enumerate(row.cells) if cell[:_LONGEST_LABEL] == label)
    for key in _FIGURES:
        places.update(places_of_figure(table, row, key))
    return places


def _notes_on_titles(rows: list[Row]) -> list[str]:
    named = [f"row {row.number}, “{text_of(row)[:40]}”" for row in rows[:_MOST_TITLES_NAMED]]
    if more := len(rows[_MOST_TITLES_NAMED:]):
        named.append(f"and {more} more")
    if not rows:
        return []
    return [f"Passed over, as naming no round or kind of match: {'; '.join(named)}."]


def _lines_and_unread_titles(table: Table) -> tuple[list[Line], list[Row]]:
    """Returns the rows that have a score, as lines, and the titles that were not understood."""
    lines = []
    unread = []
    section = Section()
    for row in (*table.above, *table.body):
        home = table.cell(row, "home")
        away = table.cell(row, "away")
        has_both_teams = home and away
        if not has_both_teams and plain(home or away or text_of(row)).startswith("total"):
            continue
        if row.number < table.header.number or is_a_title(table, row):
            title = text_of(row)
            if begun := section.under(title):
                section = begun
            elif any(map(str.isalpha, title)):
                unread.append(row)
        elif figure_in(table, row, "score") != (None, None):
            if not has_both_teams:
                raise Unreadable(f"Row {row.number} has a score, and only one team.")
            lines.append(_line(table, row, section))
    return lines, unread


def _line(table: Table, row: Row, section: Section) -> Line:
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
    label = _label(table, row, section)
    remark = "" if label else next(filter(mentions_another_kind, _notes(table, row)), "")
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
        label=(label or remark)[:_LONGEST_LABEL],
        is_label_a_remark=bool(remark),
        away_first=tuple(key for key in _FIGURES if is_read_away_first(table, row, key)),
        dated=dated,
    )


def _round(table: Table, row: Row) -> int | None:
    text = table.cell(row, "round")
    if may_be_outside_the_league(text):
        return None
    number = re.sub(f"^{ROUND_WORD}", "", text, flags=re.I)
    return whole_number(number, f"Row {row.number}: the round", MOST_ROUND)


def _label(table: Table, row: Row, section: Section) -> str:
    """Returns what says that the row may not be a league match: a tick, round, type or note."""
    for key, name in _FLAGS.items():
        flag = table.cell(row, key)
        if yes_or_no(flag):
            return name
        if yes_or_no(flag) is None:
            return flag if is_just_a_kind(flag) else f"{table.cell(table.header, key)}: {flag}"
    types = [cell for cell in table.cells(row, "kind") if not is_blank(cell)]
    notes = filter(is_just_a_kind, _notes(table, row))
    for text in (*types, *table.cells(row, "round"), *notes, section.label):
        if may_be_outside_the_league(text):
            return text
    return next((text for text in types if kind_named_in(text) is None), "")


def _notes(table: Table, row: Row) -> list[str]:
    cells = (row.cells[place] for place in table.other_columns([row]))
    # Under an unknown heading, "Final" or "F" may be the state of the score.
    return [cell for cell in cells if plain(cell) not in ("final", "f")]
