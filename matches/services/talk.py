"""What people add to a report: each coach's story, and members' comments."""

from matches.models import Comment, Fixture
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner, require_league
from pbbl.leagues.models import Act, Member
from pbbl.rules.sides import Side
from pbbl.teams.permissions import require_coach

MOST_COMMENTS = 500


def _fresh_played(act: Act, fixture: Fixture) -> Fixture:
    require_league(act, fixture.season.league_id)
    fixture = fresh(fixture)
    if fixture.status != Fixture.Status.PLAYED:
        raise Refused("This match has no report.")
    return fixture


@once_per_key("tell_story")
def tell_story(act: Act, *, fixture: Fixture, side: Side, text: str) -> None:
    """Saves one side's story of a match. With no text, it takes the story down."""
    fixture = _fresh_played(act, fixture)
    team = fixture.team(side)
    require_coach(act.by, team)
    act.as_commissioner = act.by_id != team.coach_id
    if text and act.by:
        told = {"text": text, "by": act.by, "at": act.at}
        fixture.stories.update_or_create(team=team, defaults=told)
    else:
        fixture.stories.filter(team=team).delete()
    verb = "Wrote" if text else "Took down"
    act.describe(f"{verb} the story of {team} in {fixture}.", act.league.url("match", fixture.pk))


@once_per_key("add_comment")
def add_comment(act: Act, *, fixture: Fixture, text: str) -> None:
    fixture = _fresh_played(act, fixture)
    if fixture.comments.count() >= MOST_COMMENTS:
        raise Refused(f"A report holds {MOST_COMMENTS} comments at most.")
    assert act.by
    fixture.comments.create(by=act.by, text=text)


def require_say_over(member: Member | None, comment: Comment) -> None:
    if member is None or (member.pk != comment.by_id and not member.is_commissioner):
        raise Forbidden("Only its writer, or a commissioner, can remove a comment.")


@once_per_key("remove_comment")
def remove_comment(act: Act, *, comment: Comment) -> None:
    require_say_over(act.by, comment)
    if comment.by_id != act.by_id:
        require_commissioner(act, comment.by.league_id)
        link = act.league.url("match", comment.fixture_id)
        act.describe(f"Removed a comment by {{member}} on {comment.fixture}.", link, comment.by)
    Comment.objects.filter(pk=comment.pk).delete()
