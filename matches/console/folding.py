"""A cache of refereed match states, so that all the screens on one match share one fold."""

from hashlib import blake2b
from threading import Lock

import msgspec
from cachetools import LRUCache, cached

from pbbl.rules.match.events import Event
from pbbl.rules.match.referee import referee
from pbbl.rules.match.snapshot import Snapshot
from pbbl.rules.match.state import MatchState


def _all_of(snapshot: Snapshot, log: list[Event]) -> bytes:
    return blake2b(msgspec.json.encode((snapshot, log))).digest()


@cached(LRUCache(maxsize=128), key=_all_of, lock=Lock())
def folded(snapshot: Snapshot, log: list[Event]) -> MatchState:
    """Returns the match's state after that log. Other threads share it, so never change it."""
    return referee(snapshot, log)
