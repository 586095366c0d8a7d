"""Choosing a wording. It is the same for a match every time, and differs from its neighbours'."""

from collections import Counter
from zlib import crc32

from pbbl.rules.values import Value, data_file

WORDINGS = data_file("report.toml", dict[str, tuple[str, ...]])
_SMALL_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


class Sentence(Value):
    """A sentence of a report, with the key of the wordings that it came from."""

    key: str
    text: str


class Pen:
    """Picks among the wordings of each sentence. The same seed always picks the same."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._used = Counter[str]()

    def write(self, key: str, **facts: object) -> Sentence:
        """Returns the next wording for that key, with the facts filled in."""
        wordings = WORDINGS[key]
        salt = crc32(key.encode())
        # Each lap of the wordings starts elsewhere, so that no two keys keep in step.
        turn = self._seed + salt + self._seed // len(wordings) * (salt >> 8) + self._used[key]
        self._used[key] += 1
        return Sentence(key, wordings[turn % len(wordings)].format(**facts))


def some(count: int, one: str, many: str = "") -> str:
    """Returns a count as prose: "a touchdown", "two touchdowns" or "12 touchdowns"."""
    if count == 1:
        article = "an" if one[0] in "aeiou" else "a"
        return f"{article} {one}"
    number = _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else str(count)
    plural = many or f"{one}s"
    return f"{number} {plural}"


def tally(first: int, second: int) -> str:
    """Returns a score as "2–1"."""
    return f"{first}–{second}"
