"""Gold is counted in pieces, and spoken of in thousands."""

from fractions import Fraction
from math import ceil

from pbbl.rules.values import Value

K = 1_000


class Item(Value):
    """One line of a sum of gold."""

    label: str
    amount: int


def gold(pieces: int) -> str:
    sign = "−" if pieces < 0 else ""
    thousands, rest = divmod(abs(pieces), K)
    return f"{sign}{abs(pieces):,} gold" if rest else f"{sign}{thousands:,}k"


def share_of(price: int, share: Fraction) -> int:
    """Every bill is rounded up to 1k."""
    return ceil(price * share / K) * K


def shortfall(price: int, treasury: int) -> str:
    """Why the price cannot be paid, or nothing."""
    if price <= treasury:
        return ""
    return f"Needs {gold(price - treasury)} more gold: the treasury holds {gold(treasury)}."
