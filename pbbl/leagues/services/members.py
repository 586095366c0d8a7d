"""Who is in a league, and who runs it. Whatever changes that holds the league's lock."""

from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import locked, once_per_key, require_commissioner
from pbbl.leagues.models import Act, League, Member


def require_on_roll(member: Member) -> Member:
    """Returns him as he is now. Hold the league's lock, so that he stays so until the act ends."""
    member = Member.objects.get(pk=member.pk)
    if member.was_removed:
        raise Refused(f"{member} is no longer a member of the league.")
    return member


def lock_as_commissioner(act: Act, league_id: int | None = None) -> League:
    """Locks the league, for someone who is still its commissioner once he has the lock."""
    require_commissioner(act, league_id)
    league = locked(act.league)
    if not league.members.filter(pk=act.by_id or 0, is_commissioner=True).exists():
        raise Refused("You are no longer a commissioner.")
    return league


def require_another_commissioner(member: Member) -> None:
    if not member.league.commissioners().exclude(pk=member.pk).exists():
        raise Refused("A league needs a commissioner. Appoint another first.")


@once_per_key("set_commissioner")
def set_commissioner(act: Act, *, member: Member, is_commissioner: bool) -> None:
    lock_as_commissioner(act, member.league_id)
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
    """A coach with no account. Commissioners act for him."""
    require_commissioner(act)
    members = locked(act.league).members
    if name.casefold() in {
        taken.casefold() for taken in act.league.roll_call().values_list("name", flat=True)
    }:
        raise Refused(f"This league already has a member called {name}.")
    guest = members.create(name=name)
    act.describe("Added {member}, who has no account.", act.league.url("members"), guest)
    return guest
