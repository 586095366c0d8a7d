"""The labelled cells around a table of players."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pbbl.leagues.sheets.grids import Row, Unreadable
from pbbl.leagues.sheets.tables import plain, synonyms
from pbbl.teams.transfer.spellings import LATER_EDITION

_LABELS = synonyms(
    name="Team, Team name, Name",
    race="Race, Team race, Roster, Team type",
    rerolls="Re-rolls, Re-roll, RR, RRs, Team re-rolls",
    fan_factor="Fan Factor, FF",
    apothecaries="Apothecary, Apothecaries, Apo, Apoth",
    assistant_coaches="Assistant coaches, Assistant coach, Assistants, Asst coaches, AC",
    cheerleaders="Cheerleaders, Cheerleader, CL",
    treasury="Treasury, Gold, Cash, Bank, Money",
    team_value="Team value, TV, Total team value, Current team value, Total value of team",
    dedicated_fans="Dedicated fans",
    unused="Coach, Head coach, Total, Totals, Subtotal, Sum, Grand total, Necromancer, League",
)


def facts_in(rows: list[Row]) -> dict[str, str]:
    facts: dict[str, str] = {}
    for key, value, row in _labelled(rows):
        if key == "dedicated_fans":
            raise Unreadable(f"Row {row.number} has Dedicated Fans. {LATER_EDITION}")
        if plain(facts.setdefault(key, value)) != plain(value) and key not in (
            "name",
            "team_value",
            "unused",
        ):
            both = f"“{value[:40]}”, and an earlier cell gives “{facts[key][:40]}”"
            raise Unreadable(f"For {key.replace('_', ' ')}, row {row.number} gives {both}.")
    return facts


def labels_in(row: Row) -> dict[int, str]:
    found = (
        (n, _LABELS.get(plain(re.split(r"[:(]", cell)[0]))) for n, cell in enumerate(row.cells)
    )
    return {n: key for n, key in found if key}


def is_all_labels(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(labels_in(row)) == len(filled) > 1 and not any(":" in cell[:-1] for cell in filled)


def _labelled(rows: list[Row]) -> Iterator[tuple[str, str, Row]]:
    """A value follows its label: after a colon, in the next cell, or under a row of labels."""
    for row, under in zip(rows, [*rows[1:], Row(0, [])], strict=False):
        labels = labels_in(row)
        is_a_header = is_all_labels(row) and under.number == row.number + 1 and not labels_in(under)
        for n, key in labels.items():
            after = next((m for m in range(n + 1, len(row.cells)) if row.cells[m]), None)
            value = row.cells[n].partition(":")[2].strip()
            if is_a_header:
                value = "".join(under.cells[n : n + 1])
            elif not value and after is not None and (after not in labels or key == "name"):
                value = row.cells[after]
                if key in ("treasury", "team_value") and re.fullmatch(r"\d{1,3}", value):
                    # 250,000 with no quotes, which the commas have cut up.
                    groups = takewhile(re.compile(r"\d{3}").fullmatch, row.cells[after + 1 :])
                    value = ",".join([value, *groups])
            if value and (value not in "xX×" or key == "apothecaries"):  # As in "__ x 60k".
                yield key, value, row
