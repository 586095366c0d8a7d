"""A member's tokens for reading his league through the API. Only their hashes are stored."""

from hashlib import sha256
from uuid import UUID

from django.utils.crypto import salted_hmac

from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues.acts import once_per_key, require_commissioner
from pbbl.leagues.models import Act, ApiToken, Member

MOST_TOKENS = 10


def secret_for(*, by: Member, key: UUID, name: str) -> str:
    """Returns a new token's secret.

    It is the same each time that one form is sent, so a reload or a double tap makes one token.
    """
    signature = salted_hmac("api-token", f"{by.pk}:{key}:{name}", algorithm="sha256")
    return f"pbbl_{signature.hexdigest()}"


def hashed(secret: str) -> str:
    """Returns the digest that is stored. A secret this long needs no slow hash."""
    return sha256(secret.encode()).hexdigest()


def holder_of(secret: str) -> Member | None:
    members = Member.objects.filter(user__isnull=False).select_related("league")
    return members.filter(api_tokens__digest=hashed(secret)).first()


@once_per_key("make_token", returns=ApiToken)
def make_token(act: Act, *, name: str, digest: str) -> ApiToken:
    if act.by is None or act.by.user_id is None:
        raise Forbidden("A token belongs to a member.")
    if act.by.api_tokens.count() >= MOST_TOKENS:
        raise Refused(f"You have {MOST_TOKENS} tokens. Revoke one first.")
    act.describe("Made an API token.", act.league.url("api_tokens"))
    return act.by.api_tokens.create(name=name, digest=digest)


@once_per_key("revoke_token")
def revoke_token(act: Act, *, token: ApiToken) -> None:
    if token.member_id != act.by_id:
        require_commissioner(act, token.member.league_id)
    ApiToken.objects.filter(pk=token.pk).delete()
    act.describe("Revoked an API token of {member}.", act.league.url("api_tokens"), token.member)
