"""A timeline as HTML. A line is a value, so each is drawn once however often it is shown."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from matches.models import Fixture
from pbbl.rules.match.timeline import Line
from pbbl.rules.sides import SIDES
from pbbl.teams.colours import as_css

LINES_A_PASSAGE = 3
PASSAGES_A_CHAPTER = 10


@dataclass(frozen=True)
class Passage:
    """Some lines of a timeline, the oldest first. Each is paired with how it can be changed."""

    start: int
    lines: Sequence[tuple[Line, str]]
    fixture: Fixture
    address: str

    @property
    def name(self) -> str:
        return f"lines-{self.start}"

    @property
    def as_html(self) -> SafeString:
        return drawn(reversed(self.lines), self.fixture, self.address)

    # A new line changes one passage, and a phone is told of each older chapter in a few bytes.

    def chapters(self) -> list["Passage"]:
        return self._cut(LINES_A_PASSAGE * PASSAGES_A_CHAPTER)

    def passages(self) -> list["Passage"]:
        return self._cut(LINES_A_PASSAGE)

    def _cut(self, size: int) -> list["Passage"]:
        starts = reversed(range(0, len(self.lines), size))
        return [replace(self, start=self.start + n, lines=self.lines[n : n + size]) for n in starts]


def drawn(lines: Iterable[tuple[Line, str]], fixture: Fixture, address: str = "") -> SafeString:
    """Returns the lines as HTML. Each is paired with how it can be changed at `address`."""
    kits = {side: as_css(fixture.team(side).colour, fixture.team(side).trim) for side in SIDES}
    return SafeString(
        "".join(
            _line(line, kit=kits[line.side] if line.side else "", how=how, address=how and address)
            for line, how in lines
        )
    )


@lru_cache(maxsize=8_000)
def _line(line: Line, kit: str, how: str, address: str) -> str:
    context = {"line": line, "kit": kit, "how": how, "address": address}
    return render_to_string("matches/line.html", context)
