"""Matching words whatever their case and accents. In Python, so every database gives the same."""

import re
import unicodedata

MOST_WORDS = 8
WORDS_BEFORE = 6
WORDS_SHOWN = 24
_ACCENTS = re.compile("[\u0300-\u036f]")
# These letters have no accent that Unicode can take off.
_SPELLED_OUT = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe"}  # noqa: RUF001


def folded(text: str) -> str:
    text = text.casefold().replace("'", "").replace("’", "")
    if text.isascii():
        return text
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    for letter, plain in _SPELLED_OUT.items():
        text = text.replace(letter, plain)
    return text


class Query:
    """Words that must all be in a text, in any order, and perhaps inside longer words."""

    def __init__(self, typed: str) -> None:
        self.words = folded(typed).split()[:MOST_WORDS]

    def is_in(self, *texts: str) -> bool:
        text = folded(" ".join(texts))
        return bool(self.words) and all(word in text for word in self.words)

    def excerpt(self, text: str) -> str:
        """Returns the passage around the first word that is found, or else the beginning."""
        words = text.split()
        hits = (n for n, word in enumerate(words) if any(e in folded(word) for e in self.words))
        start = max(0, next(hits, 0) - WORDS_BEFORE)
        end = start + WORDS_SHOWN
        passage = " ".join(words[start:end])
        return f"{'… ' if start else ''}{passage}{' …' if end < len(words) else ''}"
