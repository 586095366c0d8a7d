"""Trophies. Each win is a row of a team's journal, so a correction or a reopening takes it back."""

from collections.abc import Iterable
from dataclasses import dataclass

from pbbl.leagues.models import League, Season
from pbbl.rules.values import Value, from_json
from pbbl.rules.words import key_from
from pbbl.teams import journal
from pbbl.teams.models import Change, Team

BOOK = "trophies"


class Won(Value):
    """A trophy is won."""

    name: str
    season: int  # Its number.
    occasion: int  # The id of the act that started the match, or closed the season.
    player: str = ""  # His name, if it is a player's.


@dataclass(frozen=True)
class Win:
    won: Won
    team: Team
    is_held: bool  # Nobody has won it since.


def award(
    change: Change, names: Iterable[tuple[str, str]], *, season: Season, occasion: int
) -> None:
    """Records trophies, each given by its name and that of the player who won it, if one did."""
    wins = (Won(name, season.number, occasion, player) for name, player in dict.fromkeys(names))
    journal.write(change, BOOK, wins)


def wins_in(league: League) -> list[Win]:
    """Returns every win of a trophy, the latest first."""
    if not league.rules.trophies:
        return []
    rows = journal.in_force(BOOK).filter(change__team__league=league).select_related("change__team")
    wins = [(from_json(Won, row.effect), row.change.team) for row in rows]
    latest: dict[str, int] = {}
    found = []
    for won, team in sorted(wins, key=lambda each: -each[0].occasion):
        is_held = latest.setdefault(key_from(won.name), won.occasion) == won.occasion
        found.append(Win(won, team, is_held))
    return found


def held_by(team: Team, wins: Iterable[Win]) -> tuple[str, ...]:
    """Returns the keys of the trophies that the team holds."""
    held = (key_from(win.won.name) for win in wins if win.is_held and win.team.pk == team.pk)
    return tuple(dict.fromkeys(held))
