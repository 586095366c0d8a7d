"""The site's dice, which are its only source of chance."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from pbbl.rules.dice import Dice, Roll
from pbbl.rules.values import T

_SYSTEM = random.SystemRandom()
_source: ContextVar[random.Random] = ContextVar("dice", default=_SYSTEM)


def roll(dice: Dice) -> Roll:
    faces = tuple(_source.get().randint(1, sides) for sides in dice.sides)
    return Roll(dice.total_of(faces), faces, by_server=True)


def shuffled(items: Sequence[T]) -> list[T]:
    return _source.get().sample(items, len(items))


def any_seed() -> int:
    return _source.get().getrandbits(31)


@contextmanager
def seeded(seed: int) -> Iterator[random.Random]:
    """Repeatable dice, for the demo and for tests."""
    source = random.Random(seed)
    token = _source.set(source)
    try:
        yield source
    finally:
        _source.reset(token)
