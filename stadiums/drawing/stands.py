"""Drawing the stands and the Stadium, on their edges."""

from collections.abc import Iterable

from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus
from stadiums.drawing.canvas import (
    BACK,
    DARK,
    FRONT,
    LENGTH,
    STONE,
    WIDTH,
    WOOD,
    Canvas,
    Edge,
    shade,
)

_FIRST_ROW = 1.4


def placed(ground: GroundStatus, nominated: dict[int, str] | None) -> dict[str, PieceStatus]:
    """Returns the stands by edge. Of those not nominated, the largest go at the back."""
    stands = ground.in_group("stand")
    edges = nominated or {}
    found = {edges[each.piece.number]: each for each in stands if each.piece.number in edges}
    rest = [
        each for each in stands if each not in found.values() and (nominated is None or each.fault)
    ]
    free = [edge.key for edge in BACK + FRONT if edge.key not in found]
    return found | dict(zip(free, sorted(rest, key=lambda each: -each.upgrade.seats), strict=False))


def along(canvas: Canvas, edges: tuple[Edge, Edge], stands: dict[str, PieceStatus]) -> None:
    stadium = canvas.ground.owned("stadium")
    if stadium:
        corners = [(-4, -4)] if edges == BACK else [(LENGTH + 4, -4), (-4, WIDTH + 4)]
        with canvas.piece(stadium):
            _towers(canvas, stadium, corners)
    for edge in edges:
        if piece := stadium or stands.get(edge.key):
            with canvas.piece(piece, edge.at(edge.length / 2, 4, 3.5)):
                draw = (
                    _rubble
                    if piece.has_collapsed
                    else _BY_UPGRADE.get(piece.upgrade.key, _terracing)
                )
                draw(canvas, edge, piece)
        else:
            _grass_bank(canvas, edge)
    if stadium and edges == FRONT:
        with canvas.piece(stadium):
            _towers(canvas, stadium, [(LENGTH + 4, WIDTH + 4)])


def _far_to_near(edge: Edge, rows: int) -> Iterable[int]:
    return range(rows) if edge.is_front else reversed(range(rows))


def _tiers(
    canvas: Canvas,
    edge: Edge,
    piece: PieceStatus,
    rows: int,
    rise: float,
    colour: str,
    seats: str = "",
) -> float:
    """Draws rows of seats, and returns the top one's height.

    Front stands are lower, so that the pitch can be seen.
    """
    rise *= 0.62 if edge.is_front else 1
    for row in _far_to_near(edge, rows):
        out = _FIRST_ROW + row
        height = rise * (row + 1)
        canvas.box(edge.at(0, out), edge.at(edge.length, out + 1, height), colour, top=seats)
        if not piece.fault:
            start, end = (edge.at(a, out + 0.45, height + 0.2) for a in (0.6, edge.length - 0.4))
            canvas.crowd(start, end, row)
    return rise * rows


def _grass_bank(canvas: Canvas, edge: Edge) -> None:
    rope = [edge.at(along, 1.3, 0.6) for along in (1, edge.length - 1)]
    if edge.is_front:
        canvas.line(rope, "#f4ecd8", 0.9)
    canvas.crowd(edge.at(edge.length * 0.3, 2.2, 0.3), edge.at(edge.length * 0.7, 2.2, 0.3))
    if not edge.is_front:
        canvas.line(rope, "#f4ecd8", 0.9)


def _rickety(canvas: Canvas, edge: Edge, piece: PieceStatus) -> None:
    start = 2.5
    end = edge.length - 2.5
    legs = [start + (end - start) * n / 5 for n in range(6)]
    for row in _far_to_near(edge, 3):
        out = _FIRST_ROW + row * 1.3
        height = (0.9 + row) * (0.7 if edge.is_front else 1)
        sag = 0.25 if row % 2 else -0.2
        for along in legs:
            canvas.line(
                [edge.at(along, out + 0.5), edge.at(along, out + 0.5, height)],
                shade(WOOD, 0.5),
                1.8,
            )
        braces = [edge.at(along, out + 0.5, height * (n % 2)) for n, along in enumerate(legs)]
        canvas.line(braces, shade(WOOD, 0.65), 1.1)
        plank = [
            edge.at(start, out, height),
            edge.at(end, out, height + sag),
            edge.at(end, out + 1, height + sag),
            edge.at(start, out + 1, height),
        ]
        canvas.face(plank, WOOD, stroke=shade(WOOD, 0.6))
        if not piece.fault:
            seated = (
                edge.at(start + 1, out + 0.6, height + 0.25),
                edge.at(end - 1, out + 0.6, height + sag + 0.25),
            )
            canvas.crowd(*seated, row)
    canvas.flag(edge.at(end, 4.8, 2))


def _terracing(canvas: Canvas, edge: Edge, piece: PieceStatus) -> None:
    top = _tiers(canvas, edge, piece, rows=5, rise=0.55, colour="#b9bdc2")
    for row in (1, 3):
        rail = [
            edge.at(a, _FIRST_ROW + row, top / 5 * (row + 1) + 0.3) for a in (1, edge.length - 1)
        ]
        canvas.line(rail, "#d2372b", 1.7, dash="17 15")
    for along in (0.3, edge.length - 0.3):
        canvas.flag(edge.at(along, 6.2, top))


def _grandstand(canvas: Canvas, edge: Edge, piece: PieceStatus) -> None:
    eaves = 4.6 if edge.is_front else 7.4
    back = edge.at(0, 6.4), edge.at(edge.length, 6.8, eaves)
    if not edge.is_front:
        canvas.box(*back, "#f1ead9")
    _tiers(canvas, edge, piece, rows=5, rise=0.8, colour="#f1ead9", seats=canvas.colour)
    if edge.is_front:
        canvas.box(*back, "#f1ead9")
    bays = 13 if edge.is_side else 7
    for n in range(0, bays + 1, 3 if edge.is_side else 2):
        along = edge.length * n / bays
        canvas.line([edge.at(along, 4.4, 2), edge.at(along, 4.4, eaves)], DARK, 1.1)
    for n in range(bays):
        a, b = (edge.length * each / bays for each in (n, n + 1))
        awning = [
            edge.at(a, 4, eaves),
            edge.at(b, 4, eaves),
            edge.at(b, 7, eaves + 0.6),
            edge.at(a, 7, eaves + 0.6),
        ]
        canvas.face(awning, canvas.trim if n % 2 else canvas.colour)
    for along in (0, edge.length / 2, edge.length):
        canvas.flag(edge.at(along, 6.8, eaves + 0.6))


def _stadium(canvas: Canvas, edge: Edge, piece: PieceStatus) -> None:
    height = 4.2 if edge.is_front else 7
    wall = edge.at(-1.5, 7.2), edge.at(edge.length + 1.5, 7.7, height)
    if not edge.is_front:
        canvas.box(*wall, STONE, top=canvas.trim)
    _tiers(canvas, edge, piece, rows=6, rise=0.9, colour=STONE, seats=canvas.colour)
    if edge.is_front:
        canvas.box(*wall, STONE, top=canvas.trim)
    for along in range(1, edge.length, 3):
        if edge.is_front:
            arch = [(0, 0), (0, 1.7), (0.4, 2.3), (1.2, 2.3), (1.6, 1.7), (1.6, 0)]
            canvas.face([edge.at(along + step - 0.3, 7.7, z) for step, z in arch], "#4b4438")
        else:
            canvas.flag(edge.at(along, 7.4, height), 1.8)
    band = [
        edge.at(a, 7.7 if edge.is_front else 7.2, height - 0.7) for a in (-1.3, edge.length + 1.3)
    ]
    canvas.line(band, canvas.colour, 5)


def _towers(canvas: Canvas, piece: PieceStatus, corners: list[tuple[int, int]]) -> None:
    for x, y in corners:
        if piece.has_collapsed:
            height = 1.5
        elif x < 0 and y < 0:  # The furthest corner.
            height = 8.5
        elif x > 0 and y > 0:  # The nearest.
            height = 4.5
        else:
            height = 6.5
        canvas.box((x - 2, y - 2, 0), (x + 2, y + 2, height), STONE)
        if not piece.has_collapsed:
            peak = (x, y, height + 3)
            near = (x + 2.3, y + 2.3, height)
            canvas.face([(x - 2.3, y + 2.3, height), near, peak], canvas.colour)
            canvas.face([(x + 2.3, y - 2.3, height), near, peak], shade(canvas.colour, 0.7))
            canvas.flag(peak, 1.8, canvas.trim)


def _rubble(canvas: Canvas, edge: Edge, piece: PieceStatus) -> None:
    colour = WOOD if piece.upgrade.key == "not-so-grandstand" else STONE
    for n in range(edge.length - 4):
        along = 2 + n
        out = 1.8 + n * 7 % 4
        canvas.blob(edge.at(along, out), 11, 5, shade(colour, 0.5), opacity=0.6)
        beam = [
            edge.at(along - 1, out, n % 3 * 0.2),
            edge.at(along + 1.4, out + n % 2, n * 5 % 4 * 0.55),
        ]
        canvas.line(beam, shade(colour, 0.7 + n % 3 * 0.17), 4)


_BY_UPGRADE = {
    "not-so-grandstand": _rickety,
    "terracing": _terracing,
    "grandstand": _grandstand,
    "stadium": _stadium,
}
