"""Results as a file tells them, before any team or fixture is looked up."""

from pbbl.rules.values import Value

Pair = tuple[int | None, int | None]


class Dated(Value):
    """A figure such as 2-1, which a spreadsheet has turned into a date."""

    text: str
    readings: tuple[tuple[int, int], ...]  # What it could have been, home side first.


class Line(Value):
    row: int
    date: str
    round: int | None
    home: str
    away: str
    score: tuple[int, int]
    gate: int | None
    casualties: Pair  # Caused.
    deaths: Pair  # Suffered.
    label: str = ""  # What kind of match it says it is, unless that is plainly a league match.
    is_label_a_remark: bool = False  # Free text, which may only mention a kind.
    away_first: tuple[str, ...] = ()  # Figures in one cell, read as away and then home.
    dated: dict[str, Dated] = {}  # By figure. The figure itself is a placeholder until it is asked.
