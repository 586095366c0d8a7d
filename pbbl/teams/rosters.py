"""Reading a team's `Roster` from its rows, and storing the effects that change it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pbbl.core.refusals import Refused
from pbbl.leagues.models import League
from pbbl.rules.settings import Rules
from pbbl.rules.teams import player as player_rules
from pbbl.rules.teams.effects import RosterEffect, fold
from pbbl.rules.teams.market import Market
from pbbl.rules.teams.receipts import prices_paid
from pbbl.rules.teams.roster import Roster, team_value
from pbbl.rules.values import from_json, to_json
from pbbl.teams import journal
from pbbl.teams.models import Change, Player, Team

BOOK = "roster"
_Rows = dict[str, Mapping[str, Any]]  # Each player's columns, by his key.

_ON_THE_TEAM = [
    name for name in Roster.__struct_fields__ if name not in ("race_key", "own_race", "players")
]


def roster_of(team: Team) -> Roster:
    return _roster(team, _rows(team))


def rosters_of(teams: Collection[Team]) -> dict[Team, Roster]:
    """Returns many teams' rosters, from one query for all their players."""
    rows: dict[int, _Rows] = {team.pk: {} for team in teams}
    for row in Player.objects.filter(team__in=rows).order_by("id").values():
        rows[row["team_id"]][row["key"]] = row
    return {team: _roster(team, rows[team.pk]) for team in teams}


def roster_with_ids(team: Team) -> tuple[Roster, dict[str, int]]:
    """Returns the roster, and each player's row id for links."""
    rows = _rows(team)
    return _roster(team, rows), {key: row["id"] for key, row in rows.items()}


def market_for(team: Team, rules: Rules) -> Market:
    paid = {} if team.has_played else prices_paid(_history(team), team.race)
    return Market(roster_of(team), rules, team.treasury, paid)


def find(roster: Roster, row: Player) -> player_rules.Player:
    """The player as he is now, which a row read before the lock may not be."""
    if player := roster.player(row.key):
        return player
    raise Refused(f"{row} is not with the team.")


def empty_roster(team: Team) -> Roster:
    return Roster(team.race_key, own_race=team.race if team.own_race else None)


def race_columns(race_key: str, rules: Rules) -> dict[str, Any]:
    """Returns the values of a team's columns that say what its race is."""
    if race_key not in rules.races:
        raise Refused("This league no longer has that race.")
    return {"race_key": race_key, "own_race": to_json(rules.own_race(race_key))}


def follow_the_catalogue(league: League) -> None:
    """Gives each team its race as the league now has it. Its players keep their profiles."""
    for team in league.teams.order_by("id"):
        own_race = to_json(league.rules.own_race(team.race_key))
        if team.own_race != own_race:
            team.own_race = own_race
            team.roster_value = team_value(roster_of(team))
            team.save(update_fields=["own_race", "roster_value"])


def refolded(team: Team) -> Roster:
    return fold(empty_roster(team), _history(team))


def _history(team: Team) -> list[RosterEffect]:
    return from_json(list[RosterEffect], journal.read(team, BOOK))


def apply(change: Change, effects: Sequence[RosterEffect]) -> None:
    if effects:
        rows = _rows(change.team)
        journal.write(change, BOOK, effects)
        _store(change.team, fold(_roster(change.team, rows), effects), rows)


def refold(team: Team) -> None:
    _store(team, refolded(team), _rows(team))


def _rows(team: Team) -> _Rows:
    return {row["key"]: row for row in Player.objects.filter(team=team).order_by("id").values()}


def _roster(team: Team, rows: _Rows) -> Roster:
    signed = (row for row in rows.values() if row["status"] != Player.UNSIGNED)
    players = tuple(map(Player.value_of, signed))
    return empty_roster(team).but(
        players=players, **{name: getattr(team, name) for name in _ON_THE_TEAM}
    )


def _store(team: Team, roster: Roster, rows: _Rows) -> None:
    for name in _ON_THE_TEAM:
        setattr(team, name, getattr(roster, name))
    team.roster_value = team_value(roster)
    team.save(update_fields=[*_ON_THE_TEAM, "roster_value"])

    new = []
    for player in roster.players:
        columns = to_json(player)
        row = rows.get(columns.pop("id"))
        if row is None:
            new.append(Player(team=team, key=player.id, **columns))
        elif changed := {name: new for name, new in columns.items() if row[name] != new}:
            Player.objects.filter(pk=row["id"]).update(**changed)
    Player.objects.bulk_create(new)
    if unsigned := rows.keys() - {player.id for player in roster.players}:
        team.players.filter(key__in=unsigned).update(status=Player.UNSIGNED)
