"""Gold, which is stored in single pieces and shown in thousands."""

from fractions import Fraction
from math import ceil

from pbbl.rules.values import Value

K = 1_000


class Item(Value):
    """One line of a sum of gold."""

    label: str
    amount: int


def gold(pieces: int) -> str:
    """Returns an amount for display: "50k", or "1,500 gold" if it is not whole thousands."""
    sign = "−" if pieces < 0 else ""
    thousands, rest = divmod(abs(pieces), K)
    return f"{sign}{abs(pieces):,} gold" if rest else f"{sign}{thousands:,}k"


def share_of(price: int, share: Fraction) -> int:
    """Returns that share of a price, rounded up to 1k."""
    return ceil(price * share / K) * K


def shortfall(price: int, treasury: int) -> str:
    """Returns why the treasury cannot pay the price, or "" if it can."""
    if price <= treasury:
        return ""
    return f"Needs {gold(price - treasury)} more gold: the treasury holds {gold(treasury)}."
