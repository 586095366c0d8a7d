"""Holding teams and matches to a competition's limits."""

from collections.abc import Iterable

from matches.models import Competition, Fixture
from matches.queries import involving
from pbbl.core.refusals import Refused
from pbbl.rules.season import limits
from pbbl.rules.settings import Rules
from pbbl.teams.models import Team
from stadiums.team_values import team_value_of

_WAIVER = "A commissioner can waive that."


def require_entry(
    competition: Competition, newcomers: Iterable[int], entered: Iterable[int], rules: Rules
) -> None:
    """Refuses unless those teams may join the entered ones. Each is given by its id."""

    def candidates(ids: Iterable[int]) -> list[limits.Candidate]:
        teams = Team.objects.filter(pk__in=ids).select_related("coach", "home_ground")
        return [
            limits.Candidate(
                name=team.name,
                coach=team.coach.name,
                coach_id=team.coach_id,
                race=team.race.name,
                has_played=team.has_played,
                value=team_value_of(team, rules),
            )
            for team in teams.order_by("name")
        ]

    if competition.stored_limits:
        found = limits.obstacles_to_entering(
            competition.limits, candidates(newcomers), candidates(entered)
        )
        if reasons := list(dict.fromkeys(found)):
            raise Refused(" ".join([*reasons, _WAIVER]))


def require_meeting(competition: Competition, one: Team, other: Team) -> None:
    """Refuses unless those two may arrange another match in the competition."""
    if competition.stored_limits:
        campaigns = (_campaign(competition, team) for team in (one, other))
        if reason := limits.obstacle_to_meeting(competition.limits, *campaigns):
            raise Refused(f"{reason} {_WAIVER}")


def _campaign(competition: Competition, team: Team) -> limits.Campaign:
    own = Fixture.objects.filter(involving(team), stage__competition=competition)
    standing = own.exclude(status=Fixture.Status.CANCELLED).order_by("result__at", "id")
    played: list[int] = []
    arranged: list[int] = []
    for status, home, away in standing.values_list("status", "home", "away"):
        opponent = away if home == team.pk else home
        (played if status == Fixture.Status.PLAYED else arranged).append(opponent)
    return limits.Campaign(team.pk, team.name, played=tuple(played), arranged=tuple(arranged))
