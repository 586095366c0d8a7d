"""A roster on paper."""

from collections.abc import Iterable

from pbbl.documents.pdf import Sheet
from pbbl.rules.money import gold
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster, assets_of


def players_table(sheet: Sheet, players: Iterable[Player], *, with_values: bool = False) -> None:
    rows = [
        (
            str(player.number),
            player.name,
            player.title,
            *(f"{value}{'*' * bool(change)}" for _, value, change in player.stats),
            ", ".join(
                [
                    *player.skills,
                    *(str(each) for each in player.lasting_injuries),
                    *["misses the next game"] * player.misses_next_game,
                ]
            ),
            str(player.spp),
            *[gold(player.value)] * with_values,
        )
        for player in players
    ]
    headings = ("No.", "Name", "Position", "MA", "ST", "AG", "AV", "Skills", "SPP")
    widths = (4.5, 20, 17, 4.6, 4.3, 4.6, 4.3, 35, 5.4, *[7] * with_values)
    sheet.grid((*headings, *["Value"] * with_values), rows, widths=widths)


def staff_line(roster: Roster) -> str:
    kinds = assets_of(roster.race).items()
    return " · ".join(f"{kind.plural} {roster.count(key)}" for key, kind in kinds if kind.most)
