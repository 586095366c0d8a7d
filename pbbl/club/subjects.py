"""What differs between the things that can have photos."""

from dataclasses import dataclass

from matches.models import Fixture
from pbbl.club.models import Photo, Subject
from pbbl.leagues.models import Member
from pbbl.teams.models import Player, Team


@dataclass(frozen=True)
class Kind:
    page: str  # The names of its own route, and of its album's.
    album: str
    most: int


_KINDS = {
    Fixture: Kind(page="match", album="match_photos", most=12),
    Team: Kind(page="team", album="team_photos", most=12),
    Player: Kind(page="player", album="player_photos", most=4),
}


def kind_of(subject: Subject) -> Kind:
    return _KINDS[type(subject)]


def _team_of(subject: Subject) -> Team | None:
    if isinstance(subject, Fixture):
        return None
    return subject.team if isinstance(subject, Player) else subject


def may_add_to(subject: Subject, member: Member | None) -> bool:
    """Any member may have photographed a match. A team and its players are its coach's."""
    team = _team_of(subject)
    return team.is_run_by(member) if team else member is not None


def may_remove(photo: Photo, member: Member | None) -> bool:
    if member is None or member.league_id != photo.league_id:
        return False
    team = _team_of(photo.subject)
    return member.is_commissioner or member.pk in (photo.by_id, team and team.coach_id)
