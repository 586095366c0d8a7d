"""Choosing a wording. It is the same for a match every time, and differs from its neighbours'."""

from collections import Counter
from zlib import crc32

from pbbl.rules.values import Value, data_file

WORDINGS = data_file("report.toml", dict[str, tuple[str, ...]])
_SMALL_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


class Sentence(Value):
    key: str
    text: str


class Pen:
    def __init__(self, seed: int) -> None:
        self._seed, self._used = seed, Counter[str]()

    def write(self, key: str, **facts: object) -> Sentence:
        wordings, salt = WORDINGS[key], crc32(key.encode())
        # Each lap of the wordings starts elsewhere, so that no two keys keep in step.
        turn = self._seed + salt + self._seed // len(wordings) * (salt >> 8) + self._used[key]
        self._used[key] += 1
        return Sentence(key, wordings[turn % len(wordings)].format(**facts))


def some(count: int, one: str, many: str = "") -> str:
    """ "a touchdown", "two touchdowns", "12 touchdowns"."""
    if count == 1:
        return f"{'an' if one[0] in 'aeiou' else 'a'} {one}"
    return f"{_SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else count} {many or one + 's'}"


def tally(first: int, second: int) -> str:
    return f"{first}–{second}"
