"""Small pieces of English that the rules use in their reasons."""

from calendar import month_name
from collections.abc import Sequence
from fractions import Fraction


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def percent(chance: Fraction) -> str:
    """Never rounded to nothing or to a certainty."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    return f"{min(99.9, max(0.1, float(chance) * 100)):.1f}%"


def day_in_words(day: str) -> str:
    """Returns 2027-03-31 as 31 March 2027."""
    year, month, number = (int(part) for part in day.split("-"))
    return f"{number} {month_name[month]} {year}"
