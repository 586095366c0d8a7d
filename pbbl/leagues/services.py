"""Founding a league, and who is in it."""

from collections.abc import Mapping
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone

from pbbl.accounts.models import User
from pbbl.accounts.refusals import Forbidden, Refused
from pbbl.accounts.services import may_found_league
from pbbl.leagues import editions
from pbbl.leagues.acts import locked, new_act, once_per_key, require_commissioner
from pbbl.leagues.jobs import deliver_on_commit
from pbbl.leagues.models import Act, Edition, Invite, Job, League, Member, Season
from pbbl.rules.setting_notes import differences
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
        with transaction.atomic():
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
            Edition.objects.create(league=league)
            _record("found_league", founder, key, f"Founded {name}.")
            return league
    except IntegrityError:
        earlier = Member.objects.filter(league__slug=slug, user=by).first()
        if earlier and Act.objects.filter(key=new_act("found_league", earlier, key).key).exists():
            return earlier.league
        raise Refused(f"The address “{slug}” is taken. Choose another.") from None


@transaction.atomic
def join_league(*, by: User, invite: Invite) -> Member:
    league = locked(invite.league)
    if not league.invites.filter(pk=invite.pk, is_revoked=False).exists():
        raise Refused("That invite link was revoked. Ask the commissioner for a new one.")
    member, is_new = league.members.get_or_create(user=by, defaults={"name": by.username})
    if is_new:
        _record("join_league", member, invite.token, "Joined the league.")
    return member


def _record(kind: str, by: Member, key: UUID | str, summary: str) -> None:
    """The act of someone who was not a member when it began."""
    act = new_act(kind, by, key)
    act.describe(summary, by.league.url("members"))
    act.save()
    editions.renew(by.league_id)


@once_per_key("revoke_invite")
def revoke_invite(act: Act) -> None:
    require_commissioner(act)
    locked(act.league).invites.update(is_revoked=True)
    act.describe("Revoked the invite link.", act.league.url("members"))


@once_per_key("make_invite", returns=Invite)
def make_invite(act: Act) -> Invite:
    require_commissioner(act)
    act.describe("Made an invite link.", act.league.url("members"))
    return locked(act.league).invites.get_or_create(is_revoked=False)[0]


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


@once_per_key("edit_league")
def edit_league(act: Act, *, name: str, is_public: bool, time_zone: str, welcome: str = "") -> None:
    require_commissioner(act)
    League.objects.filter(pk=act.league_id).update(
        name=name, is_public=is_public, time_zone=time_zone, welcome=welcome
    )
    readers = "public" if is_public else "members only"
    act.describe(
        f"The league is “{name}”, {readers}, in {time_zone}.", act.league.get_absolute_url()
    )


@once_per_key("change_rules")
def change_rules(act: Act, *, changes: Mapping[str, object]) -> None:
    """Matches already started keep the copy in their snapshot."""
    require_commissioner(act)
    league = locked(act.league)
    old = league.rules
    store_rules(league, old.but(**changes))
    act.describe(" ".join(differences(old, league.rules)), league.url("settings"))


def store_rules(league: League, rules: Rules) -> None:
    """The caller holds the league's lock."""
    league.stored_rules = to_json(rules)
    league.save(update_fields=["stored_rules"])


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


@once_per_key("retry_failed_jobs")
def retry_failed_jobs(act: Act) -> None:
    require_commissioner(act)
    failed = act.league.jobs.filter(status=Job.Status.FAILED)
    failed.update(status=Job.Status.WAITING, attempts=0, leased_until=timezone.now())
    deliver_on_commit(act.league)
    act.describe("Tried the failed jobs again.", act.league.url("manage_season"))
