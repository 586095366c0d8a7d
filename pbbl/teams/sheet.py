"""A roster on paper."""

from collections.abc import Iterable

from pbbl.leagues.pdf import Sheet
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster, assets_of


def players_table(sheet: Sheet, players: Iterable[Player]) -> None:
    rows = [
        (
            str(player.number),
            player.name,
            player.title,
            *(str(value) for _, value, _ in player.stats),
            ", ".join(
                [
                    *player.skills,
                    *(str(each) for each in player.lasting_injuries if each.harm == "niggling"),
                    *["misses the next game"] * player.misses_next_game,
                ]
            ),
            str(player.spp),
        )
        for player in players
    ]
    headings = ("No.", "Name", "Position", "MA", "ST", "AG", "AV", "Skills", "SPP")
    sheet.grid(headings, rows, widths=(4.5, 20, 17, 4.3, 4, 4.3, 4, 36.7, 5.2))


def staff_line(roster: Roster) -> str:
    kinds = assets_of(roster.race).items()
    return " · ".join(f"{kind.plural} {roster.count(key)}" for key, kind in kinds if kind.most)
