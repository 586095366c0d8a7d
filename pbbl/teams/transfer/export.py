"""A roster as rows, in a shape that comes back in unchanged."""

from pbbl.documents.sheets.writing import Rows
from pbbl.rules.money import gold
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Roster, assets_of
from pbbl.teams.models import Team

PLAYER_HEADINGS = (
    *("No.", "Name", "Position", *(stat.upper() for stat in STATS)),
    *("Skills", "Injuries", "Misses next game", "SPP", "Value"),
)


def player_row(player: Player) -> list[object]:
    gains = (f"{each} (gift)" if each.is_gift else str(each) for each in player.improvements)
    return [
        *(player.number, player.name, player.title, *(getattr(player, stat) for stat in STATS)),
        ", ".join([*player.starting_skills, *gains]),
        ", ".join(map(str, player.lasting_injuries)),
        "yes" if player.is_out else "no",
        player.spp,
        player.value,
    ]


def roster_rows(team: Team, roster: Roster, *, team_value: int) -> Rows:
    yield from (["Team", team.name], ["Race", team.race.name])
    for key, kind in assets_of(roster.race).items():
        yield [kind.plural, roster.count(key)]
    yield from (["Treasury", gold(team.treasury)], ["Team value", gold(team_value)], [])
    yield list(PLAYER_HEADINGS)
    yield from map(player_row, roster.squad)
