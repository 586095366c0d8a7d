"""Finding the teams, players and coaches that a file names, and making those who have gone."""

from collections.abc import Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property
from typing import TypeVar
from uuid import uuid4

from django.db.models import ProtectedError

from matches.models import PastCareer
from pbbl.core.digests import digest
from pbbl.core.limits import NAME_LENGTH
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain
from pbbl.leagues.models import Act, League, Member
from pbbl.moving_in.models import Import
from pbbl.rules.teams.effects import Signed
from pbbl.rules.teams.player import rookie
from pbbl.rules.values import Value
from pbbl.teams import journal, rosters
from pbbl.teams.colours import KITS
from pbbl.teams.models import Change, Player, Team
from pbbl.teams.services.creation import require_room
from pbbl.teams.transfer.spellings import position_called, race_called

Named = TypeVar("Named", Team, Player, Member)

UNKNOWN_COACH = "Unknown coach"
_GONE = "gone"
_ALIKE = 0.8


class TeamName(Value):
    """A team as a file names it. Once looked up, it has its id, or else the key of its race."""

    name: str
    race: str = ""
    coach: str = ""
    id: int | None = None

    @property
    def identity(self) -> int | str:
        return self.id or key_of(self.name)


class PlayerName(Value):
    """A player as a file names him. Once looked up, he has his id unless he has gone."""

    name: str
    position: str = ""
    is_dead: bool = False
    id: int | None = None


def key_of(name: str) -> str:
    """Returns what two spellings of one name share."""
    return plain(name[:NAME_LENGTH]) or name[:NAME_LENGTH]


def called(name: str, among: Iterable[Named]) -> Named | None:
    """Returns the one with exactly that name, or else the first that is spelt alike."""
    alike = [each for each in among if key_of(each.name) == key_of(name)]
    return next((each for each in alike if each.name == name), alike[0] if alike else None)


class Finder:
    """Looks names up, and asks where one is only near to a name that the league has."""

    def __init__(self, league: League, questions: ImportQuestions) -> None:
        self.league = league
        self.questions = questions
        self._found: dict[str, TeamName] = {}
        self._squads: dict[int, list[Player]] = {}

    @cached_property
    def teams(self) -> list[Team]:
        return list(self.league.teams.defer("story").order_by("name"))

    def present_team(self, name: str) -> Team | None:
        """Returns a team that must be here already, or None if its rows are left out."""
        if team := called(name, self.teams):
            return team
        options = {str(each.pk): each.name for each in self.teams} | {"skip": "Leave its rows out"}
        text = f"Which team is “{name[:NAME_LENGTH]}”?"
        answer = self.questions.choose(f"team-{digest(name)}", text, options, like=name)
        return next((each for each in self.teams if str(each.pk) == answer), None)

    def team(self, written: TeamName) -> TeamName:
        """Returns a team that is here, or else one that no longer exists."""
        if written.name not in self._found:
            alike = (
                each
                for name, each in self._found.items()
                if not each.id and key_of(name) == key_of(written.name)
            )
            self._found[written.name] = next(alike, None) or self._team(written)
        return self._found[written.name]

    def _team(self, written: TeamName) -> TeamName:
        name = written.name[:NAME_LENGTH]
        if team := self._match(
            name, self.teams, f"team-{digest(name)}", "A team that no longer exists"
        ):
            return TeamName(team.name, id=team.pk)
        rules = self.league.rules
        if race := race_called(written.race, rules):
            return written.but(name=name, race=race.key)
        races = {key: each.name for key, each in sorted(rules.races.items())}
        text = f"{name} are not in the league, so they come in as retired. What race were they?"
        key = self.questions.choose(f"race-{digest(name)}", text, races, like=written.race)
        return written.but(name=name, race=key)

    def player(self, team: TeamName, written: PlayerName) -> PlayerName:
        """Returns a player whom the team has had here, or else one who had gone before."""
        name = written.name[:NAME_LENGTH]
        if team.id and team.id not in self._squads:
            signed = Player.objects.filter(team=team.id).exclude(status=Player.UNSIGNED)
            self._squads[team.id] = list(signed.only("name").order_by("status", "id"))
        squad = self._squads.get(team.id or 0, [])
        key = f"player-{digest([team.name, name])}"
        if player := self._match(name, squad, key, f"A former player of {team.name}"):
            return PlayerName(player.name, id=player.pk)
        return written.but(name=name)

    def _match(self, name: str, among: list[Named], key: str, gone: str) -> Named | None:
        if exact := called(name, among):
            return exact
        by_key = {key_of(each.name): each for each in among}
        near = [by_key[each] for each in get_close_matches(key_of(name), by_key, cutoff=_ALIKE)]
        if not near:
            return None
        options = {str(each.pk): each.name for each in near} | {_GONE: gone}
        answer = self.questions.choose(
            key, f"Who is “{name}”?", options, suggestion=str(near[0].pk)
        )
        return next((each for each in near if str(each.pk) == answer), None if answer else near[0])


class Maker:
    """Makes each team, player and guest that an import needs, once, and notes it in the record."""

    def __init__(self, act: Act, record: Import) -> None:
        self.act = act
        self.record = record
        self._teams: dict[str, int] = {}
        self._players: dict[tuple[int, str], int] = {}

    def coach(self, name: str) -> Member:
        league = self.act.league
        name = name[:NAME_LENGTH] or UNKNOWN_COACH
        if member := called(name, league.roll_call()):
            return member
        guest = league.members.create(name=name)
        self.record.guests.append(guest.pk)
        return guest

    def team(self, found: TeamName) -> TeamName:
        """Returns it with its id."""
        key = key_of(found.name)
        if not (found.id or key in self._teams):
            league = self.act.league
            require_room(league)
            colour, trim = KITS[league.teams.count() % len(KITS)]
            self._teams[key] = league.teams.create(
                name=found.name,
                coach=self.coach(found.coach),
                colour=colour,
                trim=trim,
                is_retired=True,
                **rosters.race_columns(found.race, league.rules),
            ).pk
            self.record.teams.append(self._teams[key])
        return TeamName(found.name, id=found.id or self._teams[key])

    def player(self, team_id: int | None, found: PlayerName) -> PlayerName:
        """Returns him with his id."""
        key = (team_id or 0, key_of(found.name))
        if not (found.id or key in self._players):
            team = Team.objects.get(pk=key[0])
            position = position_called(found.position, team.race) or team.race.line[0]
            player = rookie(position, id=uuid4().hex, number=1, name=found.name)
            change = journal.begin_change(self.act, team, Change.Undo.PASSES_OVER)
            rosters.apply(
                change, [Signed(player.but(status="dead" if found.is_dead else "retired"))]
            )
            self._players[key] = team.players.get(key=player.id).pk
            self.record.players.append(self._players[key])
        return PlayerName(found.name, id=found.id or self._players[key])


def clear_away(act: Act, record: Import) -> None:
    """Removes what an import made. What is still needed passes to the league's latest import."""
    players = Player.objects.filter(pk__in=record.players, status__in=["retired", "dead"])
    for player in players.filter(appearances=None, past_career=None):
        signings = journal.rows(player.team, rosters.BOOK).filter(effect__recruit__id=player.key)
        journal.replace_change(act, player.team, signings.get().change)
        rosters.refold(player.team)
    with_careers = PastCareer.objects.values("player__team")
    gone = Team.objects.filter(pk__in=record.teams, is_retired=True).exclude(pk__in=with_careers)
    for row in (*gone, *Member.objects.filter(pk__in=record.guests, user=None)):
        with suppress(ProtectedError):
            row.delete()
    if heir := act.league.imports.order_by("id").last():
        heir.teams += record.teams
        heir.players += record.players
        heir.guests += record.guests
        heir.save()
