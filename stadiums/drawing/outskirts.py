"""Drawing the smaller upgrades, each on its own plot along the two near sides."""

from collections.abc import Callable, Iterable

from pbbl.rules.stadiums.ground import PieceStatus
from stadiums.drawing.canvas import DARK, STONE, WHITE, WOOD, Canvas, shade

Plot = tuple[float, float]

# The best plots first: those in the middle of each side.
_PLOTS: list[Plot] = [
    plot
    for pair in zip(
        [(x, 26.0) for x in (13, 19, 7, 25, 1, 31, -5)],
        [(37.0, y) for y in (8, 14, 2, 20, -4, 26, 26)],
        strict=True,
    )
    for plot in pair
]
_MOST_BENCHES = 6


def draw(canvas: Canvas) -> None:
    """Draws every piece that is not drawn yet. One with no picture of its own is a pavilion."""
    drawn = {group.piece for group in canvas.groups}
    pieces = _one_for_each_upgrade(
        each
        for each in canvas.ground.pieces
        if each.upgrade.key not in drawn and each.upgrade.group != "stand"
    )
    # Past the last plot they double up, so that every piece is still there.
    placed = [(_PLOTS[n % len(_PLOTS)], piece) for n, piece in enumerate(pieces)]
    for (x, y), piece in sorted(placed, key=lambda each: sum(each[0])):
        with canvas.piece(piece, (x, y, 2.4)):
            stock = _STOCK.get(piece.upgrade.drawing, _pavilion)
            _PROPS.get(piece.upgrade.key, stock)(canvas, x, y, piece)


def _one_for_each_upgrade(pieces: Iterable[PieceStatus]) -> list[PieceStatus]:
    """Gives one plot to pieces of one upgrade, unless one stands and the other has fallen."""
    heaps: dict[tuple[str, str], PieceStatus] = {}
    for each in pieces:
        heap = each.upgrade.key, each.fault
        count = each.piece.count + (heaps[heap].piece.count if heap in heaps else 0)
        heaps[heap] = each.but(piece=each.piece.but(count=count))
    return list(heaps.values())


def _hut(canvas: Canvas, x: float, y: float, walls: str, roof: str, height: float = 1.8) -> None:
    canvas.box((x - 1.6, y - 1.4, 0), (x + 1.6, y + 1.4, height), walls)
    ridge = [(x - 1.8, y, height + 1.2), (x + 1.8, y, height + 1.2)]
    canvas.face(
        [(x + 1.6, y - 1.4, height), (x + 1.6, y + 1.4, height), ridge[1]], shade(walls, 0.64)
    )
    canvas.face([*ridge, (x + 1.8, y + 1.6, height), (x - 1.8, y + 1.6, height)], roof)
    canvas.face(
        [(x + step, y + 1.4, z) for step, z in ((-0.4, 0), (-0.4, 1.2), (0.4, 1.2), (0.4, 0))], DARK
    )


def _benches(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    count = min(piece.piece.count, _MOST_BENCHES)
    for n in range(count):
        row = y - 1.8 + 3.6 * (n + 0.5) / count
        canvas.box((x - 2.2, row - 0.25, 0.2), (x + 2.2, row + 0.25, 0.5), WOOD)
        if not piece.fault:
            canvas.crowd((x - 1.8, row, 0.8), (x + 2, row, 0.8), n)


def _training_room(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    _hut(canvas, x, y, walls="#eadfc6", roof=canvas.colour)
    canvas.sprite((x, y, 3.6), "m-8 0h16m-16-4v8m16-8v8", "none", stroke=DARK, width=2.8)


def _icon(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.blob((x, y, 3), 17, 17, "#c05cff", opacity=0.3)
    canvas.box((x - 1, y - 1, 0), (x + 1, y + 1, 0.6), "#565064")
    canvas.sprite((x, y, 0.5), "m-5 0 2-20h6l2 20z", "#3a3347")
    canvas.sprite((x, y, 3), "m0 7q-11-3-10-18 3 8 10 8t10-8q1 15-10 18", "#8e2ed1")
    canvas.blob((x, y, 2.9), 3.2, 2, "#ffe34d")


def _contacts(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.blob((x, y, 0), 15, 8, "#23262b", stroke="#737b85", width=2)
    canvas.sprite((x, y, 0), "m-7 0q0-20 7-22 7 2 7 22z", "#474055")
    canvas.sprite((x, y, 1.3), "m-2 0h5", "none", stroke="#ffe34d", width=2, dash="0 4")
    canvas.blob((x + 2, y, 0.2), 4.5, 4.5, "#f6bd2b", stroke=DARK, width=0.6)


def _searches(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 1.8, y - 0.8, 0), (x - 0.2, y + 0.8, 2.2), "#39557e", top=WHITE)
    barrier = [(x - 0.2, y + 0.4, 1), (x + 2.6, y + 0.4, 1.5)]
    canvas.line(barrier, WHITE, 3.4)
    canvas.line(barrier, "#d2372b", 3.4, dash="4 4", cap="butt")


def _air_conditioning(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 1.4, y - 1.4, 0), (x + 1.4, y + 1.4, 1.5), "#d4e9f5")
    canvas.blob((x, y, 1.5), 14, 8, "#3b6d8f")
    canvas.sprite((x, y, 1.5), "m-9-4 18 8m0-8-18 8", "none", stroke=WHITE, width=3)


def _central_heating(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 1.2, y - 1.3, 0), (x - 0.3, y - 0.4, 4), "#a8503a", top=DARK)
    _hut(canvas, x, y, walls="#b8654a", roof="#4d535b", height=1.4)
    for puff in range(0 if piece.fault else 3):
        canvas.blob(
            (x - 0.6 + puff * 0.4, y - 0.9, 4.6 + puff * 0.9),
            4 + puff,
            3 + puff,
            WHITE,
            opacity=0.7,
        )


def _dugout(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 2, y - 1.1, 0), (x + 2, y + 1.1, 1.7), WHITE, top=canvas.colour)
    opening = ((-1.6, 0), (-1.6, 1.2), (1.6, 1.2), (1.6, 0))
    canvas.face([(x + step, y + 1.1, z) for step, z in opening], DARK)
    canvas.sprite((x, y, 1.7), "m-6 0h12m-6-4v8", "none", stroke=canvas.trim, width=3)


def _graveyard(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 2.3, y - 2.1, 0), (x + 2.3, y + 2.1, 0.15), "#4f5a4a")
    canvas.sprite(
        (x - 1.5, y - 1.3, 0), "v-22m0 12-8-9m8 4 8-10", "none", stroke="#2c2620", width=2.2
    )
    for dx, dy in ((0.6, -1), (-1.2, 0.9), (1.6, 0.4), (0.2, 1.5)):
        canvas.sprite((x + dx, y + dy, 0), "m-4 0v-8a4 4 0 0 1 8 0v8z", "#c7ccd1", stroke="#5d646b")


def _snotlings(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.flag((x, y - 1, 0), 3)
    for dx, dy in ((-1.5, -0.6), (1, -1.2), (0, 0.2), (-1.2, 1.4), (1.7, 0.3), (0.7, 1.6)):
        canvas.blob((x + dx, y + dy, 0.25), 3, 3, canvas.colour)
        head = (x + dx, y + dy, 0.8)
        canvas.sprite(head, "m-8-3 5 5h6l5-5-8 1z", "#2f8f1d")
        canvas.blob(head, 3.6, 3.2, "#5fd13a", stroke="#1d5c12", width=0.7)


def _pavilion(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    """Draws a piece that has no picture of its own, such as one that a league invented."""
    canvas.box((x - 1.3, y - 1.3, 0), (x + 1.3, y + 1.3, 1.5), STONE)
    peak = (x, y, 3.4)
    near = (x + 1.7, y + 1.7, 1.5)
    canvas.face([(x - 1.7, y + 1.7, 1.5), near, peak], canvas.colour)
    canvas.face([(x + 1.7, y - 1.7, 1.5), near, peak], canvas.trim)
    canvas.sprite(
        peak, "m0-13 2 5 5 .5-4 3.5 1 5-4-3-4 3 1-5-4-3.5 5-.5z", "#f6bd2b", stroke=DARK, width=0.6
    )


def _stall(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 1.7, y - 0.9, 0), (x + 1.7, y + 0.9, 1), WOOD)
    for post in (x - 1.6, x + 1.6):
        canvas.line([(post, y + 0.9, 1), (post, y + 0.9, 2.3)], DARK, 1.4)
    for stripe in range(5):
        left = x - 2 + stripe * 0.8
        corners = [
            (left, y - 1, 3),
            (left + 0.8, y - 1, 3),
            (left + 0.8, y + 1.3, 2.3),
            (left, y + 1.3, 2.3),
        ]
        canvas.face(corners, WHITE if stripe % 2 else canvas.colour)


def _tent(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    peak = (x, y, 3.2)
    near = (x + 2, y + 2, 0)
    canvas.face([(x - 2, y + 2, 0), near, peak], WHITE)
    canvas.face([(x + 2, y - 2, 0), near, peak], canvas.colour)
    canvas.face([(x - 0.6, y + 2, 0), (x + 0.6, y + 2, 0), (x, y + 1, 1.6)], DARK)
    canvas.flag(peak, 1.2)


def _own_hut(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    _hut(canvas, x, y, walls=WOOD, roof=canvas.colour)


def _statue(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 1, y - 1, 0), (x + 1, y + 1, 1.2), STONE)
    figure = "m-5 0 5-10 5 10m-5-10v-10m-8 6 8-5 7-8"
    canvas.sprite((x, y, 1.2), figure, "none", stroke="#b8862b", width=4.5)
    canvas.blob((x, y, 3.9), 4, 4, "#b8862b")


def _tower(canvas: Canvas, x: float, y: float, piece: PieceStatus) -> None:
    canvas.box((x - 0.9, y - 0.9, 0), (x + 0.9, y + 0.9, 3.6), STONE)
    canvas.box((x - 1.2, y - 1.2, 3.6), (x + 1.2, y + 1.2, 4.3), canvas.colour, top=DARK)
    canvas.flag((x, y, 4.3), 1.6)


# For inventions, by the keys of `DRAWINGS`.
_STOCK = {"stall": _stall, "tent": _tent, "hut": _own_hut, "statue": _statue, "tower": _tower}
_PROPS: dict[str, Callable[[Canvas, float, float, PieceStatus], None]] = {
    "capacity-expansion": _benches,
    "training-room": _training_room,
    "icon-of-the-chaos-gods": _icon,
    "underworld-contacts": _contacts,
    "player-searches": _searches,
    "air-conditioning": _air_conditioning,
    "central-heating": _central_heating,
    "dugout-facilities": _dugout,
    "graveyard": _graveyard,
    "snotlings": _snotlings,
}
