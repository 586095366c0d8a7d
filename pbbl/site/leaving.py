"""Deleting an account. It lives here because a member has rows in every app."""

from django.db import transaction

from matches.models import Comment, Story
from pbbl.accounts.models import User
from pbbl.accounts.refusals import Refused
from pbbl.accounts.services import owns_site
from pbbl.leagues import editions
from pbbl.leagues.acts import locked, new_act
from pbbl.leagues.models import ApiToken, League, Member
from pbbl.press.models import FeedKey, Subscription
from pbbl.teams.models import SavedDraft


def obstacles(user: User) -> list[str]:
    found = ["You own this site. Hand it over first, under Site settings."] * owns_site(user)
    for member in user.memberships.filter(is_commissioner=True).select_related("league"):
        others = member.league.members.filter(user__isnull=False).exclude(pk=member.pk)
        if others.exists() and not others.filter(is_commissioner=True).exists():
            found.append(
                f"You are the only commissioner of {member.league}. Appoint another first."
            )
    return found


@transaction.atomic
def delete_account(*, user: User, with_writing: bool) -> None:
    for league in League.objects.filter(members__user=user).order_by("id"):
        locked(league)
    if found := obstacles(user):
        raise Refused(found[0])
    members = Member.objects.filter(user=user) | Member.objects.filter(former_user=user)
    for member in members:
        _forget(locked(member), with_writing=with_writing)
    user.delete()
    for league_id in sorted({member.league_id for member in members}):
        editions.renew(league_id)


def _forget(member: Member, *, with_writing: bool) -> None:
    for model in (Subscription, FeedKey, ApiToken, SavedDraft):
        model.objects.filter(member=member).delete()
    member.notifications.all().delete()
    member.league.arrivals.filter(coach=member, team=None).delete()
    if with_writing:
        for written in (Story, Comment):
            written.objects.filter(by=member).delete()
    member.name, member.unread, member.is_commissioner = f"Former coach {member.pk}", 0, False
    # While he has a team he stays on the roll, as a coach with no account.
    member.was_removed = not member.teams.filter(is_retired=False).exists()
    member.save()
    act = new_act("delete_account", member.league, str(member.pk))
    act.describe("{member} deleted his account.", member.league.url("members"), member)
    act.save()
