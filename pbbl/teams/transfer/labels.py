"""Reading a team's facts, such as its treasury, from the labelled cells around its players."""

import re
from collections.abc import Iterator
from itertools import takewhile

from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.grids import Row
from pbbl.documents.sheets.tables import plain, synonyms, whole_number, yes_or_no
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

MOST_OF_AN_ASSET = 99

_TIMES = ("x", "X", "×", "@")
# The most that is plausible. A re-roll or an Apothecary costs 50 or more, in thousands.
_COUNTS = {
    "rerolls": 49,
    "apothecaries": 49,
    "fan_factor": MOST_OF_AN_ASSET,
    "assistant_coaches": MOST_OF_AN_ASSET,
    "cheerleaders": MOST_OF_AN_ASSET,
}


def facts_in(rows: list[Row]) -> dict[str, str]:
    labelled = list(_labelled(rows))
    has_fan_factor = any(key == "fan_factor" for key, _, _ in labelled)
    facts: dict[str, str] = {}
    for key, value, row in labelled:
        if key == "dedicated_fans" and not has_fan_factor:
            raise Unreadable(f"Row {row.number} has Dedicated Fans. {LATER_EDITION}")
        is_the_same = plain(facts.setdefault(key, value)) == plain(value)
        if not is_the_same and key not in ("name", "team_value", "unused"):
            both = f"“{value[:40]}”, and an earlier cell gives “{facts[key][:40]}”"
            raise Unreadable(f"For {key.replace('_', ' ')}, row {row.number} gives {both}.")
    return facts


def labels_in(row: Row) -> dict[int, str]:
    filled = ((n, cell) for n, cell in enumerate(row.cells) if cell)
    found = ((n, _LABELS.get(plain(re.split(r"[:(]", cell)[0]))) for n, cell in filled)
    return {n: key for n, key in found if key}


def is_all_labels(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(labels_in(row)) == len(filled) > 1 and not any(":" in cell[:-1] for cell in filled)


def _labelled(rows: list[Row]) -> Iterator[tuple[str, str, Row]]:
    """Yields each label's key, value and row.

    The value is after a colon, in the next cell, or under a row of labels.
    """
    for row, under in zip(rows, [*rows[1:], Row(0, [])], strict=False):
        labels = labels_in(row)
        is_a_header = is_all_labels(row) and under.number == row.number + 1 and not labels_in(under)
        for n, key in labels.items():
            after = next((m for m in range(n + 1, len(row.cells)) if row.cells[m]), None)
            value = row.cells[n].partition(":")[2].strip()
            is_adjacent = True
            if is_a_header:
                value = "".join(under.cells[n : n + 1])
            elif not value and after is not None and (after not in labels or key == "name"):
                is_adjacent = after == n + 1
                value = _value_at(row, after, key, is_next_to_label=is_adjacent)
            if value and not (key in _COUNTS and _is_missing(value, key, is_adjacent=is_adjacent)):
                yield key, value, row


def _value_at(row: Row, place: int, key: str, *, is_next_to_label: bool) -> str:
    value = row.cells[place]
    rest = row.cells[place + 1 :]
    if value in _TIMES and not is_next_to_label and any(cell[:1].isdigit() for cell in rest[:1]):
        return ""  # The sign of "__ x 50k", and not a tick.
    if re.fullmatch(r"\d{1,3}", value):
        # 250,000 with no quotes, which the commas have cut up.
        group = r"\d{3}" if key in ("treasury", "team_value") else "000"
        return ",".join([value, *takewhile(re.compile(group).fullmatch, rest)])
    return value


def count_in(text: str, what: str, most: int = MOST_OF_AN_ASSET) -> int:
    """Reads a count from a number, a tick, or the 3 of "3 x 60k"."""
    text = re.sub(r"(?<=\d) ?[x×@(].*", "", text)
    ticked = yes_or_no(text)
    if ticked is not None:
        return int(ticked)
    return whole_number(text, what, most) or 0


def _is_missing(value: str, key: str, *, is_adjacent: bool) -> bool:
    """Whether a count was left blank, so that this cell is something else, such as its price."""
    if value in _TIMES:
        return key != "apothecaries" or not yes_or_no(value)
    try:
        count_in(value, key, _COUNTS[key])
    except Unreadable:
        # Right beside its label it is a slip, to be refused, unless it is a round sum of gold.
        return not is_adjacent or bool(re.search(r"\d0", value))
    return False
