"""Results from a spreadsheet, as it tells them."""

import re
from collections.abc import Collection

from pbbl.leagues.sheets.grids import Row, Unreadable
from pbbl.leagues.sheets.tables import Table, plain, synonyms, table_in, whole_number
from pbbl.rules.values import Value

MOST_SCORE, MOST_GATE, MOST_ROUND = 99, 1_000_000, 999

Pair = tuple[int | None, int | None]


class Line(Value):
    row: int
    date: str
    round: int | None
    home: str
    away: str
    score: tuple[int, int]
    gate: int | None
    casualties: Pair  # Caused.
    deaths: Pair  # Suffered.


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
        **_FIGURES,
        **marked,
    )


def _table_of(data: bytes) -> Table:
    """A is for away, unless the teams are A and B."""
    needs = "Home, Away and the scores"
    table = table_in(data, _columns("Home, H", "Away, A, Visitor"), _has_teams, needs)
    if plain(table.cell(table.header, "home")) == "teama":
        table = table_in(data, _columns("A, Team A", "B, Team B"), _has_teams, needs)
    if not ("score" in table.columns or {"home_score", "away_score"} <= set(table.columns)):
        raise Unreadable(f"Row {table.header.number} has no heading for both teams' scores.")
    return table


def _has_teams(found: Collection[str]) -> bool:
    return "home" in found and "away" in found


def lines_in(data: bytes) -> list[Line]:
    """A row with no score has not been played, and a row with no teams is a total or a title."""
    table, lines = _table_of(data), []
    for row in table.body:
        home, away, where = table.cell(row, "home"), table.cell(row, "away"), f"Row {row.number}"
        if not (home and away):
            if (
                (home or away)
                and plain(home + away)[:5] != "total"
                and _pair(table, row, "score") != (None, None)
            ):
                raise Unreadable(f"{where} has a score, and only one team.")
            continue
        ours, theirs = _pair(table, row, "score")
        if ours is None and theirs is None:
            continue
        if ours is None or theirs is None:
            raise Unreadable(f"{where} has only one team's score.")
        in_round = re.sub(
            r"(?i)^(round|rd|r|week|wk|matchday|md)\.? ?", "", table.cell(row, "round")
        )
        gate = whole_number(table.cell(row, "gate"), f"{where}: the gate", MOST_GATE)
        if gate and gate < 1_000:
            raise Unreadable(f"{where}: a gate of {gate} is too few. For thousands, write {gate}k.")
        lines.append(
            Line(
                row.number,
                table.cell(row, "date")[:60],
                whole_number(in_round, f"{where}: the round", MOST_ROUND) or None,
                home[:100],
                away[:100],
                (ours, theirs),
                gate or None,
                _pair(table, row, "casualties"),
                _pair(table, row, "deaths"),
            )
        )
    if not lines:
        raise Unreadable("No row of it has two teams and a score.")
    return lines


def _pair(table: Table, row: Row, key: str) -> Pair:
    texts = [table.cell(row, f"{side}_{key}") for side in ("home", "away")]
    if not any(texts) and key in table.columns:
        is_away_first = table.columns["away"] < table.columns["home"]
        texts = _left_and_right(table, row, key)[:: -1 if is_away_first else 1]
    home, away = (whole_number(each, f"Row {row.number}: the {key}", MOST_SCORE) for each in texts)
    return home, away


def _left_and_right(table: Table, row: Row, key: str) -> list[str]:
    cells, headings = table.cells(row, key), table.cells(table.header, key)
    if len(cells) == 2 and plain(headings[0]) == plain(headings[1]):
        return cells
    for cell in cells:
        if len(halves := re.split(r" ?[-–—:] ?", cell)) == 2:
            return halves
    if all(plain(cell) in ("", "v", "vs", "tbd", "tbc") for cell in cells):
        return ["", ""]
    beside = slice(table.columns[key][0] + 1, table.columns[key][0] + 2)
    if table.header.cells[beside] == [""] and any(row.cells[beside]):  # Under a merged heading.
        return [cells[0], *row.cells[beside]]
    raise Unreadable(
        f"Row {row.number}: write the {key} as 2-1, not “{table.cell(row, key)[:40]}”."
    )
