"""The wrapper that makes a function a service: one lock, one act, once for each key."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import update_wrapper
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar
from uuid import UUID

from django.core.exceptions import ObjectDoesNotExist
from django.db import models

from pbbl.core.digests import digest
from pbbl.core.refusals import Forbidden, Refused
from pbbl.leagues import versions
from pbbl.leagues.locks import league_lock, match_lock
from pbbl.leagues.models import Act, League, Member

P = ParamSpec("P")
R = TypeVar("R", bound=models.Model | None)
M = TypeVar("M", bound=models.Model)

TAKE_BACK = "take_back_tap"  # The kind of the act that withdraws a tap. It has that tap's token.

_last_steps: list[Callable[[Act], None]] = []
_running: ContextVar[Act | None] = ContextVar("act", default=None)


class Service(Generic[P, R]):
    def __init__(
        self,
        function: Callable[Concatenate[Act, P], R],
        kind: str,
        returns: type[models.Model] | None,
        is_a_tap: bool,
    ) -> None:
        self.kind = kind
        self._function = function
        self._returns = returns
        self._is_a_tap = is_a_tap
        update_wrapper(self, function)

    def __call__(
        self, by: Member | League, key: UUID | str, *args: P.args, **kwargs: P.kwargs
    ) -> R:
        """Runs the service under its lock. `by` is a member, or the league when a job acts."""
        # The same key with other arguments is another act: a page reached by Back, say.
        with self._lock(by, kwargs):
            by = _as_it_is_now(by)
            act = new_act(self.kind, by, f"{key}:{digest(kwargs)}")
            keys = [act.key]
            if "match" in kwargs:  # It may have been taken back while it was on its way.
                its_match = digest({"match": kwargs["match"]})
                keys.append(new_act(TAKE_BACK, by, f"{key}:{its_match}").key)
            if earlier := Act.objects.filter(key__in=keys).first():
                first: R = self._result_of(earlier)
                return first
            act.changes_shared_pages = not self._is_a_tap  # Unless it moves the score, say.
            act.save()
            outer = _running.get()
            token = _running.set(act)
            try:
                result = self._function(act, *args, **kwargs)
                if not (self._is_a_tap or outer):
                    for step in _last_steps:
                        step(act)
            finally:
                _running.reset(token)
            if result is not None:
                assert self._returns, f"{self.kind} does not say which model it returns."
                act.result = result.pk
            act.save()
            if outer:
                outer.changes_shared_pages |= act.changes_shared_pages
            elif act.changes_shared_pages or act.summary:
                versions.renew(act.league_id)
            return result

    def _lock(self, by: Member | League, kwargs: dict[str, Any]) -> AbstractContextManager[None]:
        league_id = by.pk if isinstance(by, League) else by.league_id
        if self._is_a_tap:
            return match_lock(league_id, kwargs["match"].pk)
        return league_lock(league_id)

    def _result_of(self, act: Act) -> Any:
        if act.result is None or self._returns is None:
            return None
        if result := self._returns._default_manager.filter(pk=act.result).first():
            return result
        raise Refused("That was done once already. Reload the page to do it again.")


def once_per_key(
    kind: str, *, returns: type[models.Model] | None = None, is_a_tap: bool = False
) -> Callable[[Callable[Concatenate[Act, P], R]], Service[P, R]]:
    """Makes a function a service. Its acts store `kind`, so a released kind never changes.

    It runs under its league's lock. A tap changes only the log of its argument `match`, and so
    runs under that match's lock.
    """

    def make_service(function: Callable[Concatenate[Act, P], R]) -> Service[P, R]:
        return Service(function=function, kind=kind, returns=returns, is_a_tap=is_a_tap)

    return make_service


def after_each_act(step: Callable[[Act], None]) -> Callable[[Act], None]:
    """Makes a function the last step of every service but a tap, inside its transaction.

    It is for what follows from many services, some of them in lower apps.
    """
    _last_steps.append(step)
    return step


def _as_it_is_now(by: Member | League) -> Member | League:
    """Rereads the actor and his league, which may have changed while he waited for the lock."""
    if isinstance(by, League):
        return fresh(by)
    member = Member.objects.select_related("league").filter(pk=by.pk, was_removed=False).first()
    if member is None:
        raise Forbidden("Only a member of the league can do that.")
    return member


def new_act(kind: str, by: Member | League, key: UUID | str) -> Act:
    # The key carries who is acting, so nobody can use up another's key or read its result.
    if isinstance(by, League):
        return Act(league=by, kind=kind, key=f"{kind}:league-{by.pk}:{key}")
    return Act(league=by.league, by=by, kind=kind, key=f"{kind}:member-{by.pk}:{key}")


def act_with_the_same_token(act: Act) -> Act | None:
    """Returns the act that this one's member made earlier from the same form, if any."""
    _, who, token, _ = act.key.split(":")
    own = Act.objects.filter(by=act.by, key__contains=f":{who}:{token}:")
    return own.exclude(pk=act.pk).order_by("id").first()


def fresh(row: M) -> M:
    """Rereads a row, since a service's arguments were read before it had its lock."""
    try:
        return row.__class__._default_manager.get(pk=row.pk)  # `request.user` is a proxy.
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
