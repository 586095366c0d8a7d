"""A drawn crest: its initials, and its shape on a shared card."""

import re

from pbbl.core import uploads
from pbbl.core.colours import ink_on
from pbbl.documents.cards import Card
from pbbl.teams.models import Team

_SHIELD = (
    (-90, -100),
    (90, -100),
    (90, 10),
    (72, 56),
    (40, 86),
    (0, 106),
    (-40, 86),
    (-72, 56),
    (-90, 10),
)


def initials_of(name: str) -> str:
    """Returns up to two initials, for the crest of a team that has uploaded none."""
    words = (
        w for w in re.findall(r"\w[\w'’]*", name) if w.lower() not in ("the", "of", "and", "fc")
    )
    return "".join(word[0] for word in words)[:2].upper()


def draw_crest(card: Card, team: Team, *, at: tuple[int, int], side: int = 200) -> None:
    x, y = at
    half = side // 2
    if upload := uploads.read(team.crest):
        card.place(upload, (x - half, y - half, x + half, y + half))
        return
    scale = side / 200
    corners = [(x + dx * scale, y + dy * scale) for dx, dy in _SHIELD]
    card.pen.polygon(corners, team.colour, team.trim, width=round(9 * scale))
    card.write(
        initials_of(team.name),
        at=(x, y - round(8 * scale)),
        size=round(84 * scale),
        width=round(140 * scale),
        fill=ink_on(team.colour),
    )
