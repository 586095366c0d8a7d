"""The default team colours."""

from pbbl.core.colours import ink_on

# A colour and its trim.
KITS = (
    ("#b3261e", "#f6d365"),
    ("#166534", "#facc15"),
    ("#1d4ed8", "#f1f5f9"),
    ("#6b21a8", "#5eead4"),
    ("#ea7a0c", "#1f2937"),
    ("#0e7490", "#fde68a"),
    ("#27272a", "#f87171"),
    ("#be185d", "#fbcfe8"),
    ("#eab308", "#422006"),
    ("#7c4a21", "#bef264"),
)


def as_css(colour: str, trim: str) -> str:
    """Returns a team's colours as CSS variables, for a `style` attribute."""
    return f"--team:{colour};--trim:{trim};--on-team:{ink_on(colour)}"
