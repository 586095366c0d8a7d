"""Deleting an account. It lives here because a member has rows in every app."""

from django.db.models import Q

from matches.models import Comment, Story
from pbbl.accounts.models import User
from pbbl.accounts.services import owns_site
from pbbl.core import uploads
from pbbl.core.refusals import Refused
from pbbl.leagues import versions
from pbbl.leagues.acts import new_act
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import ApiToken, League, Member
from pbbl.press.models import FeedKey, Subscription
from pbbl.site.returning import forget_request
from pbbl.teams.models import SavedDraft


def leagues_run_alone(user: User) -> list[League]:
    others = Member.objects.filter(is_commissioner=True, user__isnull=False).exclude(user=user)
    his = League.objects.filter(members__user=user, members__is_commissioner=True)
    return list(his.exclude(pk__in=others.values("league")).order_by("name"))


def obstacles(user: User) -> list[str]:
    """A league in which nobody else could be appointed is none: he is only warned of it."""
    found = []
    if owns_site(user):
        found.append("You own this site. Hand it over first, under Site settings.")
    for league in leagues_run_alone(user):
        if league.members.filter(user__isnull=False).exclude(user=user).exists():
            found.append(f"You are the only commissioner of {league}. Appoint another first.")
    return found


def delete_account(*, user: User, with_writing: bool) -> None:
    members = Member.objects.filter(Q(user=user) | Q(former_user=user))
    league_ids = set(members.values_list("league", flat=True))
    with league_lock(*league_ids, account_id=user.pk):
        if members.exclude(league__in=league_ids).exists():
            raise Refused("You have just joined another league. Check this page again.")
        if found := obstacles(user):
            raise Refused(found[0])
        for member in members:
            _forget(member, with_writing=with_writing)
        user.delete()
        for league_id in league_ids:
            versions.renew(league_id)


def _forget(member: Member, *, with_writing: bool) -> None:
    for model in (Subscription, FeedKey, ApiToken, SavedDraft):
        model.objects.filter(member=member).delete()
    member.notifications.all().delete()
    member.league.team_imports.filter(coach=member, team=None).delete()
    if with_writing:
        for written in (Story, Comment):
            written.objects.filter(by=member).delete()
        uploads.delete_on_commit(*(name for photo in member.photos.all() for name in photo.files))
        member.photos.all().delete()
    forget_request(member)
    member.name = f"Former coach {member.pk}"
    member.contact = ""
    member.unread = 0
    member.is_commissioner = False
    # While he has a team he stays on the roll, as a coach with no account.
    member.was_removed = not member.teams.filter(is_retired=False).exists()
    member.save()
    act = new_act("delete_account", member.league, str(member.pk))
    act.describe("{member} deleted his account.", member.league.url("members"), member)
    act.save()
