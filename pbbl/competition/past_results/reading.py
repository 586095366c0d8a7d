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


def _by_side(key: str, names: str) -> dict[str, str]:
    """As one column, "2-1", or as two."""
    found = {key: names}
    for side, sides in (
        ("home", ("Home", "H", "Team 1")),
        ("away", ("Away", "A", "Visitor", "Team 2")),
    ):
        pairs = (f"{s} {name}, {name} {s}" for s in sides for name in names.split(","))
        found[f"{side}_{key}"] = ", ".join(pairs)
    return found


_COLUMNS = synonyms(
    date="Date, Played, Played on, Date played, Match date, When",
    round="Round, Rd, Week, Matchday, Round no",
    home="Home, Home team, Team 1, Team A, Host, Hosts",
    away="Away, Away team, Team 2, Team B, Visitor, Visitors, Guest",
    gate="Gate, Attendance, Crowd, Fans, Spectators",
    **_by_side("score", "Score, Result, Final score, TD, TDs, Touchdowns, Goals, Points"),
    **_by_side("casualties", "Casualties, Cas"),
    **_by_side("deaths", "Deaths, Dead, Fatalities"),
)


def _is_enough(found: Collection[str]) -> bool:
    has_scores = "score" in found or {"home_score", "away_score"} <= set(found)
    return has_scores and "home" in found and "away" in found


def lines_in(data: bytes) -> list[Line]:
    """A row with no score has not been played, and a row with no teams is a total or a title."""
    table, lines = table_in(data, _COLUMNS, _is_enough, "Home, Away and the scores"), []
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
    if not any(texts) and len(both := table.cells(row, key)) == 2:
        texts = both
    elif not any(texts) and (joint := table.cell(row, key)).strip("-–—v "):
        texts = re.split(r" ?[-–—:] ?", joint)
        if len(texts) != 2:
            raise Unreadable(f"Row {row.number}: write the {key} as 2-1, not “{joint[:40]}”.")
    home, away = (whole_number(each, f"Row {row.number}: the {key}", MOST_SCORE) for each in texts)
    return home, away
