"""Reading a pasted table of a race's positions."""

import re

from pbbl.documents.sheets.files import Text, Unreadable
from pbbl.documents.sheets.tables import synonyms, table_in
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.roster import MOST_PLAYERS

_HEADINGS = synonyms(
    max="Qty, Quantity, Max, Limit, No, #, Number",
    name="Position, Positions, Title, Name, Player, Type",
    cost="Cost, Price, Value",
    ma="MA, Move, Movement",
    st="ST, Str, Strength",
    ag="AG, Agi, Agility",
    av="AV, Armour, Armor",
    skills="Skills, Skill, Starting skills, Skills and traits",
    normal="Normal, Primary, Norm, Single",
    double="Double, Doubles, Secondary, Dbl",
)
_NEEDED = {"name", "cost", *STATS}
_LINE_FROM = 12  # A position with room for this many is taken to be a line position.


def positions_in(text: str) -> list[dict[str, object]]:
    """Returns each row as it would be typed into a position's form, which then checks it."""
    needs = "Position, Cost, MA, ST, AG and AV"
    table = table_in(Text(text, is_unicode=True), _HEADINGS, _NEEDED.issubset, needs)
    rows = [row for row in table.body if table.cell(row, "name") and table.cell(row, "ma")]
    if not 0 < len(rows) <= MOST_PLAYERS:
        raise Unreadable(
            f"A race has from 1 to {MOST_PLAYERS} positions, and that has {len(rows)}."
        )
    found = []
    for row in rows:
        cells: dict[str, object] = {key: table.cell(row, key) for key in table.columns}
        cells["cost"] = re.sub(r"\s*(gps?|gc|gold)$", "", table.cell(row, "cost"), flags=re.I)
        if "skills" in cells:
            cells["skills"] = table.cell(row, "skills").replace("\n", ", ")
        if most := re.fullmatch(r"(?:0 ?[-–—] ?)?([0-9]{1,2})", table.cell(row, "max")):
            cells |= {"max": most[1], "is_line": int(most[1]) >= _LINE_FROM}
        found.append(cells)
    return found
