"""What the site's owner can do to any league: take it over, or remove it."""

from uuid import uuid4

from django.db.models import QuerySet

from kicking.models import Kick
from matches.models import Match
from pbbl.accounts.models import User
from pbbl.accounts.services import require_owner
from pbbl.core import uploads
from pbbl.leagues.acts import fresh
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import League, Member
from pbbl.leagues.services.joining import former_member, record_act
from pbbl.press.notifications import Kind, notify_commissioners
from pbbl.site.returning import reinstate


def leagues_with_no_commissioner() -> QuerySet[League]:
    commissioners = Member.objects.filter(is_commissioner=True, user__isnull=False)
    return League.objects.exclude(pk__in=commissioners.values("league")).order_by("name")


def take_over_league(*, by: User, league: League) -> None:
    """He becomes a commissioner, beside any that it has."""
    require_owner(by)
    with league_lock(league.pk, account_id=by.pk):
        _take_over(fresh(by), fresh(league))


def _take_over(by: User, league: League) -> None:
    if former := former_member(league, by):
        reinstate(former)
    member, _ = league.members.get_or_create(user=by, defaults={"name": by.username})
    if member.is_commissioner:
        return
    key = uuid4()
    text = "The site's owner has made himself a commissioner."
    notify_commissioners(league, Kind.MEMBERS, f"taken-over-{key}", text, league.url("members"))
    member.is_commissioner = True
    member.save(update_fields=["is_commissioner"])
    record_act("take_over_league", member, key, "Became a commissioner, as the site's owner.")


def remove_league(*, by: User, league: League) -> None:
    """Deletes all that is in it. Its members keep their accounts."""
    require_owner(by)
    with league_lock(league.pk):
        _delete(fresh(league))


def _delete(league: League) -> None:
    photos = (name for photo in league.photos.all() for name in photo.files)
    crests = league.teams.values_list("crest", flat=True)
    uploads.delete_on_commit(league.logo, league.banner, *crests, *photos)
    league.photos.all().delete()
    # History protects what it points at, so the rows that point go first.
    Kick.objects.filter(act__league=league).delete()
    Match.objects.filter(fixture__season__league=league).delete()
    league.seasons.all().delete()
    league.team_imports.all().delete()
    league.teams.all().delete()
    league.posts.all().delete()
    league.acts.all().delete()
    league.delete()
