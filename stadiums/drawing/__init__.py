"""The isometric SVG picture of a ground."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.ground import GroundStatus
from pbbl.rules.stadiums.pitch import biting
from pbbl.rules.words import listed
from pbbl.teams.models import Team
from stadiums.drawing import field, outskirts, shell, stands
from stadiums.drawing.canvas import BACK, FRONT, Canvas


def draw(
    ground: GroundStatus,
    team: Team,
    rules: Rules,
    *,
    new_pieces: Collection[int] = (),
    edges: Mapping[int, str] | None = None,
    is_close_up: bool = False,
) -> SafeString:
    """Returns the ground as SVG.

    `edges` are a match's nominations, by piece number, and a stand that still waits for its edge is
    left out. A close-up frames only the new pieces, and can be served as a file.
    """
    worn = tuple(biting(ground.pitch, rules))
    placed = edges if edges is None else (*edges.items(),)
    return _draw(
        ground=ground,
        colour=team.colour,
        trim=team.trim,
        worn=worn,
        has_posts=rules.kicking,
        new=tuple(new_pieces),
        is_close_up=is_close_up,
        edges=placed,
    )


@lru_cache(maxsize=256)
def _draw(
    ground: GroundStatus,
    colour: str,
    trim: str,
    worn: tuple[str, ...],
    has_posts: bool,
    new: tuple[int, ...],
    is_close_up: bool,
    edges: tuple[tuple[int, str], ...] | None,
) -> SafeString:
    canvas = Canvas(ground=ground, colour=colour, trim=trim, new_pieces=new)
    # From the back to the front, so that what is nearer covers what is further.
    field.land(canvas)
    canvas.frame_from_here()
    shell.high_walls(canvas, BACK)
    shell.floodlights(canvas, BACK)
    placed = stands.placed(ground, edges if edges is None else dict(edges))
    stands.along(canvas, BACK, placed)
    field.pitch(canvas, worn, has_posts)
    stands.along(canvas, FRONT, placed)
    shell.high_walls(canvas, FRONT)
    shell.floodlights(canvas, FRONT)
    shell.roof(canvas)
    outskirts.draw(canvas)
    context = {
        "groups": canvas.groups,
        "is_a_file": is_close_up,
        "view_box": canvas.close_up if is_close_up else canvas.view_box,
        "in_words": in_words(ground, worn),
    }
    return SafeString(render_to_string("stadiums/drawing.svg", context))


def in_words(ground: GroundStatus, worn: tuple[str, ...]) -> str:
    pieces = [
        f"{each.name} ({each.fault.rstrip('.').lower()})" if each.fault else each.name
        for each in ground.pieces
    ]
    text = f"A ground of {ground.seats:,} seats, with {listed(pieces) or 'nothing built yet'}."
    return text + (f" The pitch is {listed(worn)}." if worn else "")
