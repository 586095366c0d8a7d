"""Who is in a league, and who runs it."""

from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, Member


def require_on_roll(member: Member) -> Member:
    """Rereads a member, and refuses if he has been removed."""
    member = Member.objects.get(pk=member.pk)
    if member.was_removed:
        raise Refused(f"{member} is no longer a member of the league.")
    return member


def require_another_commissioner(member: Member) -> None:
    if not member.league.commissioners().exclude(pk=member.pk).exists():
        raise Refused("A league needs a commissioner. Appoint another first.")


@once_per_key("set_commissioner")
def set_commissioner(act: Act, *, member: Member, is_commissioner: bool) -> None:
    require_commissioner(act, member.league_id)
    member = require_on_roll(member)
    if not is_commissioner:
        require_another_commissioner(member)
    elif member.user_id is None:
        raise Refused(f"{member} has no account, so cannot be a commissioner.")
    member.is_commissioner = is_commissioner
    member.save(update_fields=["is_commissioner"])
    role = "a commissioner" if is_commissioner else "no longer a commissioner"
    act.describe(f"{{member}} is {role}.", act.league.url("members"), member)


@once_per_key("add_guest", returns=Member)
def add_guest(act: Act, *, name: str) -> Member:
    """Adds a coach who has no account. Commissioners act for him."""
    require_commissioner(act)
    members = act.league.members
    if name.casefold() in {
        taken.casefold() for taken in act.league.roll_call().values_list("name", flat=True)
    }:
        raise Refused(f"This league already has a member called {name}.")
    guest = members.create(name=name)
    act.describe("Added {member}, who has no account.", act.league.url("members"), guest)
    return guest


@once_per_key("choose_dice")
def choose_dice(act: Act, *, are_real: bool) -> None:
    """Remembers whether the actor rolls his own dice."""
    Member.objects.filter(pk=act.by_id or 0).update(rolls_real_dice=are_real)
    act.changes_shared_pages = False


@once_per_key("set_contact")
def set_contact(act: Act, *, member: Member, contact: str) -> None:
    """Says how to reach a member. A commissioner can say it for one who has no account."""
    member = require_on_roll(member)
    require_say_over_contact(act.by, member)
    member.contact = contact
    member.save(update_fields=["contact"])


def require_say_over_contact(actor: Member | None, member: Member) -> None:
    runs_the_league = actor and actor.is_commissioner and actor.league_id == member.league_id
    if actor != member and not (runs_the_league and member.user_id is None):
        raise Forbidden(f"Only {member} can change that.")
