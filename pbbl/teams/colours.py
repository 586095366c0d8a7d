"""The default team colours, and the ink that can be read on a colour."""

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


def ink_on(colour: str) -> str:
    """Black or white, whichever has the higher WCAG contrast with a #rrggbb colour."""
    channels = (byte / 255 for byte in bytes.fromhex(colour[1:]))
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
    return "#000" if luminance > 0.179 else "#fff"
