"""Founding a league, and the ways into it."""

from uuid import UUID

from django.db import IntegrityError

from pbbl.accounts.models import User
from pbbl.accounts.services import may_found_league
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues import versions
from pbbl.leagues.acts import fresh, new_act, once_per_key, require_commissioner
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import Act, Invite, League, LeagueVersion, Member, Season
from pbbl.rules.settings import Rules
from pbbl.rules.values import to_json


def found_league(
    *,
    by: User,
    key: UUID,
    name: str,
    slug: str,
    is_public: bool,
    rules: Rules,
    time_zone: str = "UTC",
) -> League:
    if not may_found_league(by):
        raise Forbidden("The site's owner has not let you found leagues.")
    try:
        with league_lock(account_id=by.pk):
            by = fresh(by)
            league = League.objects.create(
                name=name,
                slug=slug,
                is_public=is_public,
                time_zone=time_zone,
                stored_rules=to_json(rules),
            )
            founder = league.members.create(user=by, name=by.username, is_commissioner=True)
            Season.objects.create(league=league, number=1)
            Invite.objects.create(league=league)
            LeagueVersion.objects.create(league=league)
            record_act("found_league", by=founder, key=key, summary=f"Founded {name}.")
            return league
    except IntegrityError:
        earlier = Member.objects.filter(league__slug=slug, user=by).first()
        if earlier and Act.objects.filter(key=new_act("found_league", earlier, key).key).exists():
            return earlier.league
        raise Refused(f"The address “{slug}” is taken. Choose another.") from None


def join_league(*, by: User, invite: Invite) -> Member:
    with league_lock(invite.league_id, account_id=by.pk):
        by = fresh(by)
        league = league_opened_by(invite)
        if former_member(league, by):
            raise Refused(
                f"You were removed from {league}, so a commissioner must let you back in."
            )
        member, is_new = league.members.get_or_create(user=by, defaults={"name": by.username})
        if is_new:
            record_act("join_league", by=member, key=invite.token, summary="Joined the league.")
        return member


def league_opened_by(invite: Invite) -> League:
    league = fresh(invite.league)
    if not league.invites.filter(pk=invite.pk, is_revoked=False).exists():
        raise Refused("That invite link was revoked. Ask the commissioner for a new one.")
    return league


def former_member(league: League, user: User) -> Member | None:
    """The member that this account was until it was removed, unless it is a member now."""
    if league.members.filter(user=user).exists():
        return None
    return league.members.filter(former_user=user).order_by("id").last()


def record_act(
    kind: str, by: Member | League, key: UUID | str, summary: str, about: Member | None = None
) -> None:
    """Logs an act outside a service, for someone who was not a member when it began."""
    act = new_act(kind, by, key)
    act.describe(summary, act.league.url("members"), about)
    act.save()
    versions.renew(act.league_id)


@once_per_key("revoke_invite")
def revoke_invite(act: Act) -> None:
    require_commissioner(act)
    act.league.invites.update(is_revoked=True)
    act.describe("Revoked the invite link.", act.league.url("members"))


@once_per_key("make_invite", returns=Invite)
def make_invite(act: Act) -> Invite:
    require_commissioner(act)
    act.describe("Made an invite link.", act.league.url("members"))
    return act.league.invites.get_or_create(is_revoked=False)[0]
