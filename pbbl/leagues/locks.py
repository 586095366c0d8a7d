"""The only locks on a league's rows. Each opens a transaction, and lasts until that ends.

Whatever changes a league holds `league_lock`, alone. The exception is a tap in a match, which
holds `match_lock`: that keeps out the league's other writers, but not taps in other matches.

A transaction takes all its locks in one call and one order, so two can never wait for each other.
On SQLite a transaction locks the whole database as it begins, which covers every kind.
"""

import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from enum import Enum, IntEnum

from django.conf import settings
from django.db import connection, transaction

# A writer that waits for SQLite looks again every tenth of a second.
_LONG_ENOUGH_TO_GET_IN = 0.12


class LockOrderError(RuntimeError):
    """Code that holds a lock asked for another. That could deadlock, so it is a bug."""


class _Kind(IntEnum):
    """In the order of locking."""

    ACCOUNT = 1
    LEAGUE = 2
    MATCH = 3


class _Mode(Enum):
    """Each value is the PostgreSQL function that takes such a lock."""

    ALONE = "pg_advisory_xact_lock"
    SHARED = "pg_advisory_xact_lock_shared"


_Locks = Mapping[tuple[_Kind, int], _Mode]
_held: ContextVar[_Locks | None] = ContextVar("held_locks", default=None)


def league_lock(*league_ids: int, account_id: int | None = None) -> AbstractContextManager[None]:
    """Locks whole leagues. Name an account too if it joins a league or is deleted."""
    keys = [(_Kind.LEAGUE, league_id) for league_id in league_ids]
    if account_id is not None:
        keys.append((_Kind.ACCOUNT, account_id))
    return _holding(dict.fromkeys(keys, _Mode.ALONE))


def match_lock(league_id: int, match_id: int) -> AbstractContextManager[None]:
    league = (_Kind.LEAGUE, league_id)
    if (_held.get() or {}).get(league) is _Mode.ALONE:
        return league_lock(league_id)
    return _holding({league: _Mode.SHARED, (_Kind.MATCH, match_id): _Mode.ALONE})


def give_way() -> None:
    """Pauses between the transactions of a long piece of work, so that others get their turn."""
    time.sleep(_LONG_ENOUGH_TO_GET_IN)


@contextmanager
def _holding(wanted: _Locks) -> Iterator[None]:
    held = _held.get()
    if held is not None and not wanted.items() <= held.items():
        raise LockOrderError("A transaction must take all its locks at its start.")
    with transaction.atomic():
        if held is None:
            _take(wanted)
        token = _held.set(wanted if held is None else held)
        try:
            yield
        finally:
            _held.reset(token)  # Before the commit, whose callbacks hold no lock.


def _take(locks: _Locks) -> None:
    if connection.vendor != "postgresql":
        return
    calls = ["set_config('lock_timeout', %s, true)"]
    parameters: list[str | int] = [f"{settings.LOCK_WAIT_SECONDS}s"]
    for kind, row_id in sorted(locks):
        calls.append(f"{locks[kind, row_id].value}(%s::integer, %s::integer)")
        parameters += [kind.value, row_id]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {', '.join(calls)}", parameters)
