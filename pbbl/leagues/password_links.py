"""A way back into an account, with no mail: the commissioner passes on a link."""

from django.contrib.auth.tokens import default_token_generator
from django.core import signing

from pbbl.accounts.models import User
from pbbl.accounts.refusals import Refused
from pbbl.accounts.services import owns_site
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, Member

_SALT = "password-link"


def obstacle_to_link(issuer: Member, member: Member) -> str:
    """A link is the keys to the account, so it may open nothing that its issuer does not run."""
    if member.user is None:
        return f"{member} has no account."
    if owns_site(member.user):
        return "The site owner's password can only be reset on the server."
    his_leagues = Member.objects.filter(user=issuer.user_id, is_commissioner=True).values("league")
    if issuer.user_id is None or member.user.memberships.exclude(league__in=his_leagues).exists():
        return f"{member} is also in a league that you do not run. Ask the site's owner."
    return ""


@once_per_key("issue_password_link")
def issue_password_link(act: Act, *, member: Member) -> None:
    require_commissioner(act, member.league_id)
    assert act.by
    if obstacle := obstacle_to_link(act.by, member):
        raise Refused(obstacle)
    act.describe("Made a password link for {member}.", act.league.url("members"), member)


def secret_for(issuer: Member, member: Member) -> str:
    """It lapses with Django's reset tokens: on a sign-in, a new password, or after three days."""
    assert member.user
    token = default_token_generator.make_token(member.user)
    return signing.dumps([issuer.pk, member.pk, token], salt=_SALT)


def account_opened_by(secret: str) -> User | None:
    try:
        issuer_id, member_id, token = signing.loads(secret, salt=_SALT)
        issuer, member = Member.objects.get(pk=issuer_id), Member.objects.get(pk=member_id)
    except (signing.BadSignature, Member.DoesNotExist):
        return None
    # Checked again, since either may have joined or left a league meanwhile.
    if obstacle_to_link(issuer, member) or not default_token_generator.check_token(
        member.user, token
    ):
        return None
    return member.user
