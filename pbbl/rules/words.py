"""Small pieces of English that the rules use in their reasons."""

from collections.abc import Sequence


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} and {names[-1]}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"
