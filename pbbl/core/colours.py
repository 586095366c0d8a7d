"""Colours written as #rrggbb: how light they are, and shades of them that can be read on."""

from functools import lru_cache
from typing import NamedTuple

_STEPS = 50


def luminance(colour: str) -> float:
    """Returns the relative luminance, by which WCAG measures contrast."""
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def ink_on(colour: str) -> str:
    """Returns black or white, whichever has the higher contrast with the colour."""
    return "#000" if luminance(colour) > 0.179 else "#fff"


def _towards(colour: str, end: int) -> list[str]:
    """Returns the colour, and then its mixtures with more and more of black (0) or white (255)."""
    start = bytes.fromhex(colour[1:])
    return [
        "#" + bytes(round(byte + (end - byte) * step / _STEPS) for byte in start).hex()
        for step in range(_STEPS + 1)
    ]


def darkened(colour: str, to: float) -> str:
    return next(each for each in _towards(colour, 0) if luminance(each) <= to)


def lightened(colour: str, to: float) -> str:
    return next(each for each in _towards(colour, 255) if luminance(each) >= to)


class Palette(NamedTuple):
    """The shades of a league's colour. Each has a contrast of 4.5 with what is put on it."""

    night: str
    turf: str
    accent_on_light: str
    accent_on_dark: str


DEFAULT_PALETTE = Palette("#0f2119", "#17402c", "#14633c", "#74d6a0")


@lru_cache(maxsize=1_000)
def palette_of(colour: str) -> Palette:
    if not colour:
        return DEFAULT_PALETTE
    return Palette(
        night=darkened(colour, to=0.014),
        turf=darkened(colour, to=0.05),
        accent_on_light=darkened(colour, to=0.11),
        accent_on_dark=lightened(colour, to=0.4),
    )
