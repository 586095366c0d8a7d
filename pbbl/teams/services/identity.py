"""A team's name, look, story and coach."""

from pbbl.core import uploads
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key, require_commissioner, require_league
from pbbl.leagues.models import Act, Member
from pbbl.leagues.services.members import require_on_roll
from pbbl.press.models import FeedKey
from pbbl.teams.models import Team
from pbbl.teams.permissions import require_unfrozen, team_as_coach
from pbbl.teams.services.creation import require_free_name, require_room_for_a_team


@once_per_key("edit_team")
def edit_team(
    act: Act,
    *,
    team: Team,
    name: str,
    colour: str,
    trim: str,
    story: str,
    crest: bytes | None = None,
    remove_crest: bool = False,
) -> None:
    require_league(act, team.league_id)
    league = act.league
    team = team_as_coach(act, team)
    require_free_name(league, name, but_for=team)
    summary = f"{team} have a new look." if name == team.name else f"{team} are now {name}."
    if (crest or remove_crest) and team.crest:
        uploads.delete_on_commit(team.crest)
        team.crest = ""
    if crest:
        team.crest = uploads.store("crests", crest)
    team.name = name
    team.colour = colour
    team.trim = trim
    team.story = story
    team.save(update_fields=["name", "colour", "trim", "story", "crest"])
    act.describe(summary, league.url("team", team.pk))


@once_per_key("hand_over")
def hand_over(act: Act, *, team: Team, coach: Member) -> None:
    """Gives a team to another coach.

    A retired team can change hands too, so that it can come back after its coach has left.
    """
    require_league(act, coach.league_id)
    team = team_as_coach(act, team)
    coach = require_on_roll(coach)
    require_free_to_hand_over(team)
    if coach.pk == team.coach_id:
        raise Refused(f"{coach} coaches {team} already.")
    if not team.is_retired:
        require_room_for_a_team(act, coach)
    act.describe(f"{{member}} took over {team}.", act.league.url("team", team.pk), coach)
    act.on_own_team = act.as_commissioner and coach.pk == act.by_id
    team.coach = coach
    team.save(update_fields=["coach"])


def require_free_to_hand_over(team: Team) -> None:
    if not team.is_retired:
        require_unfrozen(team)


def require_removable(member: Member) -> None:
    if member.is_commissioner:
        raise Refused(f"{member} must stand down as commissioner first.")
    if team := member.teams.filter(is_retired=False).first():
        raise Refused(f"Hand over or retire {team} first.")


@once_per_key("remove_member")
def remove_member(act: Act, *, member: Member) -> None:
    """Removes a member from the league. It is in this app because it checks his teams."""
    require_commissioner(act, member.league_id)
    league = act.league
    member = require_on_roll(member)
    require_removable(member)
    league.team_imports.filter(coach=member, team=None).delete()
    member.former_user = member.user
    member.user = None
    member.was_removed = True
    member.contact = ""
    member.save(update_fields=["user", "former_user", "was_removed", "contact"])
    member.api_tokens.all().delete()
    FeedKey.objects.filter(member=member).delete()
    act.describe("Removed {member}.", act.league.url("members"), member)
