"""Small pieces of English that the rules use in their reasons."""

import re
import unicodedata
from calendar import month_name
from collections.abc import Sequence
from fractions import Fraction
from zlib import crc32

LONGEST_KEY = 30


def counted(count: int, one: str, many: str = "") -> str:
    """Returns a number with its noun, such as "2 cards". `many` is an irregular plural."""
    plural = many or f"{one}s"
    return f"{count:,} {one if count == 1 else plural}"


def listed(names: Sequence[str]) -> str:
    """Returns names as "A, B and C"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def signed(number: int) -> str:
    """Returns a number with its sign: "+1", "−1" or "0"."""
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction | float) -> str:
    """Returns a chance as "12.5%". It is never rounded to 0% or to 100%."""
    if chance in (0, 1):
        return f"{round(chance * 100)}%"
    return f"{min(99.9, max(0.1, float(chance) * 100)):.1f}%"


def day_in_words(day: str) -> str:
    """Returns 2027-03-31 as 31 March 2027."""
    year, month, number = (int(part) for part in day.split("-"))
    return f"{number} {month_name[month]} {year}"


def either(names: Sequence[str]) -> str:
    """Returns names as "A, B or C"."""
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} or {names[-1]}"


def capitalised(text: str) -> str:
    """Returns the text with a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def key_from(name: str) -> str:
    """Returns a key for an address, such as "pie-stall". A name in another script gets a number."""
    decomposed = unicodedata.normalize("NFKD", name.casefold())
    unaccented = "".join(each for each in decomposed if not unicodedata.combining(each))
    key = "-".join(re.findall("[a-z0-9]+", unaccented.replace("'", "")))
    if key and unaccented.isascii() and len(key) <= LONGEST_KEY:
        return key
    return f"{key[: LONGEST_KEY - 9]}-{crc32(name.casefold().encode()):08x}".lstrip("-")


def ordinal(number: int) -> str:
    """Returns a place in figures, such as "1st" or "12th"."""
    is_a_teen = number % 100 in (11, 12, 13)
    return f"{number}{'th' if is_a_teen else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def uncapitalised(text: str) -> str:
    """Returns the text with a small first letter, to stand inside a sentence."""
    return text[:1].lower() + text[1:]
