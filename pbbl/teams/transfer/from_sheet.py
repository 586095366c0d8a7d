"""A roster in a spreadsheet: a table of players, with labelled cells around it."""

import re
from dataclasses import replace
from functools import partial
from itertools import islice

from pbbl.documents.sheets.files import File, Unreadable
from pbbl.documents.sheets.grids import Grid, Row
from pbbl.documents.sheets.tables import (
    Table,
    is_blank,
    plain,
    synonyms,
    table_in,
    whole_number,
    yes_or_no,
)
from pbbl.rules.teams.injuries import STATS
from pbbl.teams.transfer.careers import MOST_ITEMS
from pbbl.teams.transfer.export import PLAYER_HEADINGS
from pbbl.teams.transfer.labels import facts_in, is_all_labels, labels_in
from pbbl.teams.transfer.listing import MOST_SPP, GuessedColumn, Listed, Listing, require_few
from pbbl.teams.transfer.spellings import LATER_EDITION, gains_called, names_a_position

MOST_ROSTER_ROWS = 1_000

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
    total_spp="Total SPP, SPP total, Career SPP",
    spp="SPP, SPPs, Star player points, Current SPP, XP, Experience",
    points="Points",
    dead="Dead, Retired",
    race="Race",
)
_FIT = ("", "active", "fit", "ok", "ready", "available", "healthy", "alive", "journeyman")
_SPP = ("total_spp", "spp", "points")  # Only the first that a table has is read.
_THE_DEPARTED = ("graveyard", "dead", "deadplayers", "formerplayers", "retired", "retiredplayers")


def listing_in_sheet(file: File | Grid) -> Listing:
    needs = "Position, and Name or Skills"
    table = table_in(
        file, _COLUMNS, is_enough=lambda found: "position" in found and len(found) > 1, needs=needs
    )
    if "pa" in table.columns:
        raise Unreadable(f"Row {table.header.number} has a PA column. {LATER_EDITION}")
    if len(table.below) > MOST_ROSTER_ROWS:
        raise Unreadable(f"It has over {MOST_ROSTER_ROWS:,} rows, so it is not one team's roster.")
    around = list(table.above)
    players = []
    notes = []
    has_ended = False
    for row in table.body:
        if plain("".join(row.cells)) in _THE_DEPARTED:
            has_ended = True
            notes.append(f"The players under row {row.number} have gone, and are left out.")
        elif has_ended and names_a_position(table.cell(row, "position")):
            continue
        elif _is_a_player(table, row):
            players.append(row)
        elif labels_in(row) or (
            around and around[-1].number == row.number - 1 and is_all_labels(around[-1])
        ):
            around.append(row)
        elif table.cell(row, "position"):
            players.append(row)
        elif name := table.cell(row, "name"):
            if table.cell(row, "number") or table.cell(row, "skills"):
                raise Unreadable(f"Row {row.number}: {name[:40]} has no position.")
            notes.append(f"Row {row.number}, “{name[:40]}”, has no position, and is passed over.")
        require_few(len(players))
    facts = {"race": race} if players and (race := table.cell(players[0], "race")) else {}
    guessed = _columns_of_skills(table, players)
    skills = sorted([*table.columns.get("skills", []), *guessed])
    table = replace(table, columns=table.columns | {"skills": skills})
    unread = table.notes_on_unread_columns(players, partial(_places_read, table))
    return Listing(
        facts=facts_in(around) | facts,
        players=tuple(_player(table, row) for row in players),
        notes=(*notes, *unread),
        guessed_columns=tuple(guessed.values()),
        marks_its_kicker=tuple(filter(None, table.header.cells)) == PLAYER_HEADINGS,
    )


def _spp_column(table: Table) -> str:
    return next((key for key in _SPP if key in table.columns), "spp")


def _places_read(table: Table, row: Row) -> list[int]:
    lists = [*table.columns.get("skills", ()), *table.columns.get("injuries", ())]
    keys = [key for key in table.columns if key not in _SPP]
    return lists + table.places_read(row, [*keys, _spp_column(table)])


def _columns_of_skills(table: Table, players: list[Row]) -> dict[int, GuessedColumn]:
    """Returns, by place, the columns that hold mostly skills under an unknown heading."""
    found = {}
    for n, heading in table.other_columns(players).items():
        by_row = {_where(row): _items(row.cells[n : n + 1]) for row in players}
        items = [item for each in by_row.values() for item in each][:200]
        has_a_heading_cell = n < len(table.header.cells)
        skills = sum(bool(gains_called(item)) for item in items)
        if has_a_heading_cell and skills and 2 * skills >= len(items):
            found[n] = GuessedColumn(heading, by_row)
    return found


def _where(row: Row) -> str:
    return f"Row {row.number}"


def _is_a_player(table: Table, row: Row) -> bool:
    """Whether the row names a position. One called Treasury counts, but "Race, Goblin" does not."""
    is_the_race = "race" in labels_in(row).values()
    return names_a_position(table.cell(row, "position")) and not is_the_race


def _items(cells: list[str]) -> tuple[str, ...]:
    """Splits cells into items. It stops at one too many for a player, which is enough to refuse."""
    parts = (part.strip(" .") for cell in cells for part in re.split(r"[,;/|\n•]", cell))
    return tuple(islice((part for part in parts if not is_blank(part)), MOST_ITEMS + 1))


def _player(table: Table, row: Row) -> Listed:
    where = _where(row)

    def number(key: str, label: str, most: int) -> int | None:
        return whole_number(table.cell(row, key).strip("#*."), f"{where}: {label}", most)

    if re.fullmatch(r"\d+\+", table.cell(row, "ag")):
        raise Unreadable(f"{where} gives AG as {table.cell(row, 'ag')}. {LATER_EDITION}")
    if any(row.cells[len(table.header.cells) :]):
        raise Unreadable(
            f"{where} has more cells than there are headings. Put its skills in quotes."
        )
    misses = table.cell(row, "misses")
    status = table.cell(row, "status")
    state = []
    if plain(status) not in _FIT:
        state.append(status)
    if yes_or_no(table.cell(row, "dead")):
        state.append("Dead")
    if yes_or_no(misses) is None and plain(misses) not in ("m", "mng"):
        raise Unreadable(f"{where}: “{misses[:40]}” does not say whether he misses the next game.")
    ticked = yes_or_no(table.cell(row, "niggling"))
    niggles = number("niggling", "Niggling injuries", 20) if ticked is None else int(ticked)
    injuries = _items(table.cells(row, "injuries")) + ("NI",) * (niggles or 0)
    return Listed(
        where=where,
        position=table.cell(row, "position"),
        name=table.cell(row, "name"),
        number=number("number", "The number", 999),
        stats={stat: value for stat in STATS if (value := number(stat, stat.upper(), 99))},
        skills=_items(table.cells(row, "skills")),
        injuries=(*injuries, *state),
        spp=number(_spp_column(table), "SPP", MOST_SPP) or 0,
        misses_next_game=yes_or_no(misses) is not False,
        is_journeyman=plain(status) == "journeyman",
    )
