"""A timeline as HTML. A line is a value, so each is drawn once however often it is shown."""

from collections.abc import Iterable
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from matches.models import Fixture
from pbbl.rules.match.timeline import Line
from pbbl.rules.sides import SIDES
from pbbl.teams.colours import as_css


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
