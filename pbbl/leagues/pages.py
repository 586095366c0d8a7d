"""Who is acting, for the service that a view calls."""

from typing import TypedDict
from uuid import UUID

from pbbl.core.refusals import Forbidden
from pbbl.core.views import form_token
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.models import Member


class Actor(TypedDict):
    by: Member
    key: UUID


def actor(request: LeagueRequest) -> Actor:
    """Returns `by` and `key`, the first two arguments of a service."""
    if request.member is None:  # On a page that anyone may read.
        raise Forbidden("Only a member of the league can do that.")
    return {"by": request.member, "key": form_token(request)}
