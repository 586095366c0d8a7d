"""A way back into an account, with no mail: a commissioner or the site's owner passes on a link."""

from contextlib import suppress
from uuid import UUID, uuid4

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import F

from pbbl.accounts.models import User
from pbbl.accounts.services import owns_site, require_owner, site_owner
from pbbl.core.refusals import Refused
from pbbl.leagues.acts import fresh, once_per_key, require_commissioner
from pbbl.leagues.locks import league_lock
from pbbl.leagues.models import Act, Member
from pbbl.leagues.services.joining import record_act

_COMMISSIONERS_SALT = "password-link"
_OWNERS_SALT = "owner-password-link"
_NOT_FOR_THE_OWNER = "The site owner's password can only be reset on the server."


class _LatestLinkOnly(PasswordResetTokenGenerator):
    """Makes tokens that lapse on a sign-in, a new password or a newer link, or after three days."""

    def _make_hash_value(self, user: AbstractBaseUser, timestamp: int) -> str:
        assert isinstance(user, User)
        value = super()._make_hash_value(user, timestamp)
        if user.password_links_made == 0:  # A link from a release that did not count them.
            return value
        return f"{value}:{user.password_links_made}"


_tokens = _LatestLinkOnly()


def obstacle_to_link(issuer: Member, member: Member) -> str:
    """Returns why the issuer may not make this member a link, or "".

    A link opens the whole account, so it may reach no league that its issuer does not run.
    """
    if member.user is None:
        return f"{member} has no account."
    owner = site_owner()
    if member.user == owner:
        return _NOT_FOR_THE_OWNER
    his_leagues = Member.objects.filter(user=issuer.user_id, is_commissioner=True).values("league")
    is_elsewhere = member.user.memberships.exclude(league__in=his_leagues).exists()
    if issuer.user_id is None or (is_elsewhere and issuer.user_id != owner.pk):
        return f"{member} is also in a league that you do not run. Ask the site's owner, {owner}."
    return ""


@once_per_key("issue_password_link")
def issue_password_link(act: Act, *, member: Member) -> None:
    require_commissioner(act, member.league_id)
    assert act.by
    member = fresh(member)
    if obstacle := obstacle_to_link(act.by, member):
        raise Refused(obstacle)
    assert member.user
    _cancel_earlier_links(member.user, act.key)
    act.describe("Made a password link for {member}.", act.league.url("members"), member)


def secret_for(issuer: Member, member: Member) -> str:
    if member.user is None:
        raise Refused(f"{member} has no account.")
    return signing.dumps([issuer.pk, member.pk, _token(member.user)], salt=_COMMISSIONERS_SALT)


def issue_owners_link(*, by: User, key: UUID, account: User) -> str:
    """Returns the link's secret. Each of the account's leagues reads of it in its log."""
    require_owner(by)
    if account == by:
        raise Refused(_NOT_FOR_THE_OWNER)
    league_ids = list(account.memberships.values_list("league", flat=True))
    with league_lock(*league_ids, account_id=account.pk):
        account = fresh(account)
        if _cancel_earlier_links(account, str(key)):
            summary = "The site's owner made a password link for {member}."
            for member in account.memberships.filter(league__in=league_ids):
                record_act(
                    "issue_owners_link",
                    by=member.league,
                    key=uuid4(),
                    summary=summary,
                    about=member,
                )
        return signing.dumps([by.pk, account.pk, _token(account)], salt=_OWNERS_SALT)


def account_opened_by(secret: str) -> User | None:
    """Returns the account that a link opens, or None.

    The issuer's right is checked again, since he may have lost it meanwhile.
    """
    with suppress(signing.BadSignature, ObjectDoesNotExist):
        issuer_id, member_id, token = signing.loads(secret, salt=_COMMISSIONERS_SALT)
        issuer = Member.objects.get(pk=issuer_id)
        member = Member.objects.get(pk=member_id)
        if not obstacle_to_link(issuer, member) and _tokens.check_token(member.user, token):
            return member.user
    with suppress(signing.BadSignature, ObjectDoesNotExist):
        owner_id, account_id, token = signing.loads(secret, salt=_OWNERS_SALT)
        account = User.objects.get(pk=account_id)
        if owns_site(User.objects.get(pk=owner_id)) and _tokens.check_token(account, token):
            return account
    return None


def _cancel_earlier_links(account: User, key: str) -> bool:
    """Ends the account's earlier links.

    It does nothing, and returns False, for the same form sent again, whose link may have been
    passed on already.
    """
    for_another_form = User.objects.filter(pk=account.pk).exclude(password_link_key=key)
    made = F("password_links_made") + 1
    return bool(for_another_form.update(password_link_key=key, password_links_made=made))


def _token(account: User) -> str:
    account.refresh_from_db()
    return _tokens.make_token(account)
