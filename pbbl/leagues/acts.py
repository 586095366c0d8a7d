"""The wrapper that makes a function a service: one transaction, one act, once for each key."""

from collections.abc import Callable
from contextvars import ContextVar
from functools import update_wrapper
from hashlib import sha256
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from uuid import UUID

import msgspec
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError, models, transaction

from pbbl.accounts.refusals import Forbidden, Refused
from pbbl.leagues import editions
from pbbl.leagues.models import Act, League, Member

P = ParamSpec("P")
R = TypeVar("R", bound=models.Model | None)
M = TypeVar("M", bound=models.Model)

_running: ContextVar[Act | None] = ContextVar("act", default=None)


class Service(Generic[P, R]):
    def __init__(
        self,
        function: Callable[Concatenate[Act, P], R],
        kind: str,
        returns: type[models.Model] | None,
    ) -> None:
        self.kind = kind
        self._function = function
        self._returns = returns
        update_wrapper(self, function)

    def __call__(
        self, by: Member | League, key: UUID | str, *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """`by` is a member, or the league itself when a job acts."""
        # The same key with other arguments is another act: a page reached by Back, say.
        act = new_act(self.kind, by, f"{key}:{digest(kwargs)}")
        with transaction.atomic():
            try:
                # A twin that is still running makes this wait, then fail or take its place.
                with transaction.atomic():
                    act.save()
            except IntegrityError:
                first: R = self._result_of(Act.objects.get(key=act.key))
                return first
            outer, token = _running.get(), _running.set(act)
            try:
                result = self._function(act, *args, **kwargs)
            finally:
                _running.reset(token)
            if result is not None:
                assert self._returns, f"{self.kind} does not say which model it returns."
                act.result = result.pk
            act.save()
            if outer:  # It may lock more yet, so the renewal waits for it.
                outer.is_news |= act.is_news
            elif act.is_news or act.summary:
                editions.renew(act.league_id)
            return result

    def _result_of(self, act: Act) -> Any:
        if act.result is None or self._returns is None:
            return None
        if result := self._returns._default_manager.filter(pk=act.result).first():
            return result
        raise Refused("That was done once already. Reload the page to do it again.")


def once_per_key(
    kind: str, *, returns: type[models.Model] | None = None
) -> Callable[[Callable[Concatenate[Act, P], R]], Service[P, R]]:
    """Makes a function a service. Its acts store `kind`, so a released kind never changes."""

    def make_service(function: Callable[Concatenate[Act, P], R]) -> Service[P, R]:
        return Service(function, kind, returns)

    return make_service


def new_act(kind: str, by: Member | League, key: UUID | str) -> Act:
    # The key carries who is acting, so nobody can use up another's key or read its result.
    if isinstance(by, League):
        return Act(league=by, kind=kind, key=f"{kind}:league-{by.pk}:{key}")
    return Act(league=by.league, by=by, kind=kind, key=f"{kind}:member-{by.pk}:{key}")


def digest(arguments: object) -> str:
    def identify(row: models.Model) -> object:
        return row.pk

    return sha256(msgspec.json.encode(arguments, enc_hook=identify)).hexdigest()[:16]


def locked(row: M) -> M:
    """A fresh copy, locked until the act ends. Lock the league, season, match, then teams by id."""
    # A full lock would also block rows that merely point at this one.
    try:
        return type(row)._default_manager.select_for_update(no_key=True).get(pk=row.pk)
    except ObjectDoesNotExist:
        raise Refused("That was removed a moment ago.") from None


def require_league(act: Act, league_id: int) -> None:
    if league_id != act.league_id:
        raise Forbidden("That belongs to another league.")


def require_commissioner(act: Act, league_id: int | None = None) -> None:
    require_league(act, league_id or act.league_id)
    if act.by is None or not act.by.is_commissioner:
        raise Forbidden("Only a commissioner can do that.")
    act.as_commissioner = True
