"""A roster's table of players and line of staff, for a PDF."""

from collections.abc import Iterable

from pbbl.documents.pdf import Sheet
from pbbl.rules.money import gold
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster, assets_of


def players_table(sheet: Sheet, players: Iterable[Player], *, with_values: bool = False) -> None:
    headings = ["No.", "Name", "Position", "MA", "ST", "AG", "AV", "Skills", "SPP"]
    widths = [4.5, 20, 17, 4.6, 4.3, 4.6, 4.3, 35, 5.4]
    if with_values:
        headings.append("Value")
        widths.append(7)
    rows = [_row(player, with_value=with_values) for player in players]
    sheet.grid(headings, rows, widths=widths)


def _row(player: Player, *, with_value: bool) -> list[str]:
    stats = [f"{value}*" if change else str(value) for _, value, change in player.stats]
    notes = [*player.skills, *(str(each) for each in player.lasting_injuries)]
    if player.misses_next_game:
        notes.append("misses the next game")
    row = [str(player.number), player.name, player.title, *stats, ", ".join(notes), str(player.spp)]
    if with_value:
        row.append(gold(player.value))
    return row


def staff_line(roster: Roster) -> str:
    kinds = assets_of(roster.race).items()
    return " · ".join(f"{kind.plural} {roster.count(key)}" for key, kind in kinds if kind.most)
