"""A removed member's way back: he asks, and a commissioner answers."""

from uuid import uuid4

from django.db.models import QuerySet

from pbbl.accounts.models import User
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import Act, Invite, Member
from pbbl.leagues.services.joining import former_member, league_opened_by, record_act
from pbbl.press.models import Notification
from pbbl.press.notifications import Kind, notify, notify_commissioners, take_back


def requests_of(user: User) -> QuerySet[Member]:
    asked = Member.objects.filter(former_user=user).exclude(return_request="")
    return asked.select_related("league").order_by("id")


def ask_to_return(*, by: User, invite: Invite) -> None:
    """He asks once for each removal, so that he cannot pester the league."""
    with league_lock(invite.league_id):
        league = league_opened_by(invite)
        member = former_member(league, by)
        if member is None or member.return_request:
            return
        member.return_request = Member.ReturnRequest.WAITING
        member.save(update_fields=["return_request"])
        text = f"{member} asks to come back."
        notify_commissioners(league, Kind.MEMBERS, _subject(member), text, league.url("members"))
        record_act("ask_to_return", member, uuid4(), "Asked to come back.")


@once_per_key("readmit_member")
def readmit_member(act: Act, *, member: Member) -> None:
    require_commissioner(act, member.league_id)
    league = act.league
    member = _require_asking(member)
    reinstate(member)
    text = f"You are back in {league}."
    notify(league, member.pk, Kind.MEMBERS, f"act-{act.pk}", text, league.get_absolute_url())
    act.describe("Let {member} back in.", league.url("members"), member)


@once_per_key("refuse_return")
def refuse_return(act: Act, *, member: Member) -> None:
    require_commissioner(act, member.league_id)
    league = act.league
    member = _require_asking(member)
    forget_request(member)
    member.return_request = Member.ReturnRequest.REFUSED
    member.save(update_fields=["return_request"])
    act.describe("Refused to let {member} back in.", league.url("members"), member)


def reinstate(member: Member) -> None:
    """Gives a removed member his account again."""
    forget_request(member)
    member.user = member.former_user
    member.former_user = None
    member.was_removed = False
    member.save(update_fields=["user", "former_user", "was_removed"])


def forget_request(member: Member) -> None:
    """Its notifications go too: they ask for an answer, and they hold his name."""
    told = Notification.objects.filter(subject=_subject(member))
    take_back(list(told.values_list("member", flat=True)), _subject(member))
    told.delete()
    member.return_request = ""
    member.save(update_fields=["return_request"])


def _require_asking(member: Member) -> Member:
    member = fresh(member)
    if not member.was_removed:
        raise Refused(f"{member} is a member already.")
    if not member.return_request:
        raise Refused(f"{member} is not asking to come back.")
    return member


def _subject(member: Member) -> str:
    return f"member-{member.pk}-returning"
