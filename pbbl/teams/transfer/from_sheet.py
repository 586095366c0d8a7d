"""A roster in a spreadsheet: a table of players, with labelled cells around it."""

import re
from collections.abc import Iterator

from pbbl.leagues.sheets.grids import Row, Unreadable
from pbbl.leagues.sheets.tables import (
    Table,
    is_blank,
    plain,
    synonyms,
    table_in,
    whole_number,
    yes_or_no,
)
from pbbl.rules.teams.injuries import STATS
from pbbl.teams.transfer.listing import MOST_SPP, Listed, Listing
from pbbl.teams.transfer.spellings import LATER_EDITION, names_a_position

_COLUMNS = synonyms(
    number="#, No, Nr, Num, Number, Shirt, Jersey, Player no, Player number, Squad number",
    name="Name, Player, Player name, Player's name",
    position="Position, Pos, Type, Player type, Role, Title, Player position",
    ma="MA, MV, Move, Movement, Movement allowance",
    st="ST, Str, Strength",
    ag="AG, Agi, Agility",
    av="AV, Armour, Armor, Armour value, Armor value",
    pa="PA",
    skills="Skills, Skill, Starting skills, Base skills, Learned skills, Extra skills, New skills,"
    "Additional skills, Added skills, Player skills, Improvements, Upgrades, Advancements,"
    "Skills and traits, Skills and injuries, Skills and improvements, "
    + ", ".join(f"Skill {n}" for n in range(1, 8)),
    injuries="Injuries, Injury, Inj, Lasting injuries, Permanent injuries",
    niggling="Niggling, Nigglings, Niggling injuries, Niggles, NI",
    misses="MNG, Miss next game, Misses next game, Missing next game, Miss next, Miss, Injured",
    status="Status",
    spp="SPP, SPPs, Star player points, Total SPP, SPP total, XP, Points, Experience",
    race="Race",
)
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


def listing_in_sheet(data: bytes) -> Listing:
    needs = "Position, and Name or Skills"
    table = table_in(data, _COLUMNS, lambda found: "position" in found and len(found) > 1, needs)
    if "pa" in table.columns:
        raise Unreadable(f"Row {table.header.number} has a PA column. {LATER_EDITION}")
    around, players, notes = list(table.above), [], []
    for row in table.body:
        if _is_a_player(table, row):
            players.append(row)
        elif _labels_in(row) or (
            around and around[-1].number == row.number - 1 and _is_all_labels(around[-1])
        ):
            around.append(row)
        elif table.cell(row, "position"):
            players.append(row)
        elif name := table.cell(row, "name"):
            if table.cell(row, "number") or table.cell(row, "skills"):
                raise Unreadable(f"Row {row.number}: {name[:40]} has no position.")
            notes.append(f"Row {row.number}, “{name[:40]}”, has no position, and is passed over.")
    facts = {"race": race} if players and (race := table.cell(players[0], "race")) else {}
    for key, value, row in _facts(around):
        if key == "dedicated_fans":
            raise Unreadable(f"Row {row.number} has Dedicated Fans. {LATER_EDITION}")
        facts.setdefault(key, value)
    return Listing(facts, tuple(_player(table, row) for row in players), tuple(notes))


def _is_a_player(table: Table, row: Row) -> bool:
    """Even one called Treasury. But in "Race, Goblin" the Goblin is no player."""
    is_the_race = "race" in _labels_in(row).values()
    return names_a_position(table.cell(row, "position")) and not is_the_race


def _labels_in(row: Row) -> dict[int, str]:
    found = (
        (n, _LABELS.get(plain(re.split(r"[:(]", cell)[0]))) for n, cell in enumerate(row.cells)
    )
    return {n: key for n, key in found if key}


def _is_all_labels(row: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(_labels_in(row)) == len(filled) > 1 and not any(":" in cell[:-1] for cell in filled)


def _facts(rows: list[Row]) -> Iterator[tuple[str, str, Row]]:
    """A value follows its label: after a colon, in the next cell, or under a row of labels."""
    for row, under in zip(rows, [*rows[1:], Row(0, [])], strict=False):
        labels = _labels_in(row)
        is_a_header = (
            _is_all_labels(row) and under.number == row.number + 1 and not _labels_in(under)
        )
        for n, key in labels.items():
            after = next((m for m in range(n + 1, len(row.cells)) if row.cells[m]), None)
            value = row.cells[n].partition(":")[2].strip()
            if is_a_header:
                value = "".join(under.cells[n : n + 1])
            elif not value and after is not None and (after not in labels or key == "name"):
                value = row.cells[after]
            if value:
                yield key, value, row


def _items(cells: list[str]) -> tuple[str, ...]:
    parts = (part.strip(" .") for cell in cells for part in re.split(r"[,;/|\n•]", cell))
    return tuple(part for part in parts if not is_blank(part))


def _player(table: Table, row: Row) -> Listed:
    where = f"Row {row.number}"

    def number(key: str, label: str, most: int) -> int | None:
        return whole_number(table.cell(row, key).strip("#*."), f"{where}: {label}", most)

    if re.fullmatch(r"\d+\+", table.cell(row, "ag")):
        raise Unreadable(f"{where} gives AG as {table.cell(row, 'ag')}. {LATER_EDITION}")
    if any(row.cells[len(table.header.cells) :]):
        raise Unreadable(
            f"{where} has more cells than there are headings. Put its skills in quotes."
        )
    misses, status = table.cell(row, "misses"), plain(table.cell(row, "status"))
    if yes_or_no(misses) is None and plain(misses) not in ("m", "mng"):
        raise Unreadable(f"{where}: “{misses[:40]}” does not say whether he misses the next game.")
    niggling = table.cell(row, "niggling")
    niggles = (
        1
        if yes_or_no(niggling)
        else number("niggling", "Niggling injuries", 20)
        if yes_or_no(niggling) is None
        else 0
    )
    injuries = _items(table.cells(row, "injuries")) + ("NI",) * (niggles or 0)
    return Listed(
        where=where,
        position=table.cell(row, "position"),
        name=table.cell(row, "name"),
        number=number("number", "The number", 999),
        stats={stat: value for stat in STATS if (value := number(stat, stat.upper(), 99))},
        skills=_items(table.cells(row, "skills")),
        injuries=injuries + (status,) * (status in ("dead", "retired", "mng")),
        spp=number("spp", "SPP", MOST_SPP) or 0,
        misses_next_game=yes_or_no(misses) is not False,
        is_journeyman=status == "journeyman",
    )
