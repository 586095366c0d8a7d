"""Who is in a league, and who runs it."""

from pbbl.accounts.refusals import Refused
from pbbl.leagues.acts import locked, once_per_key, require_commissioner
from pbbl.leagues.models import Act, Member


@once_per_key("set_commissioner")
def set_commissioner(act: Act, *, member: Member, is_commissioner: bool) -> None:
    require_commissioner(act, member.league_id)
    members = locked(act.league).members
    others = members.filter(is_commissioner=True, user__isnull=False).exclude(pk=member.pk)
    if not is_commissioner and not others.exists():
        raise Refused("A league needs a commissioner. Appoint another first.")
    if is_commissioner and member.user_id is None:
        raise Refused(f"{member} has no account, so cannot be a commissioner.")
    members.filter(pk=member.pk).update(is_commissioner=is_commissioner)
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
