"""An isometric canvas. Distances are in squares: x along the pitch, y across it, z up."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from pbbl.rules.kicking import pitch
from pbbl.rules.stadiums.ground import GroundStatus, PieceStatus

Point = tuple[float, float, float]

LENGTH = pitch.LENGTH
WIDTH = pitch.WIDTH
STONE = "#d6cdb8"
WOOD = "#b98448"
DARK = "#2b3138"
WHITE = "#ffffff"

_MARGIN = 34
_ASPECT = 1.4
_ATTRIBUTES = {
    "width": "stroke-width",
    "dash": "stroke-dasharray",
    "offset": "stroke-dashoffset",
    "cap": "stroke-linecap",
}


@dataclass(frozen=True)
class Edge:
    """Places things by `along` the edge and `out` from the pitch."""

    key: str
    is_side: bool
    is_front: bool

    @property
    def length(self) -> int:
        return LENGTH if self.is_side else WIDTH

    def at(self, along: float, out: float, z: float = 0) -> Point:
        front = WIDTH if self.is_side else LENGTH
        across = front + out if self.is_front else -out
        return (along, across, z) if self.is_side else (across, along, z)


BACK = (
    Edge(key="left_side", is_side=True, is_front=False),
    Edge(key="home_end", is_side=False, is_front=False),
)
FRONT = (
    Edge(key="right_side", is_side=True, is_front=True),
    Edge(key="away_end", is_side=False, is_front=True),
)


@dataclass
class Group:
    piece: str
    state: str
    paths: list[dict[str, object]] = field(default_factory=list)


def shade(colour: str, light: float) -> str:
    return "#" + bytes(min(255, round(byte * light)) for byte in bytes.fromhex(colour[1:])).hex()


def on_screen(point: Point) -> tuple[int, int]:
    x, y, z = point
    return round((x - y) * 8.66), round((x + y) * 5 - z * 10)


def _frame(spots: Sequence[tuple[int, int]]) -> str:
    xs, ys = zip(*spots, strict=True)
    width = max(max(xs) - min(xs) + 2 * _MARGIN, (max(ys) - min(ys) + 2 * _MARGIN) * _ASPECT)
    height = width / _ASPECT
    left = (min(xs) + max(xs) - width) / 2
    top = (min(ys) + max(ys) - height) / 2
    return f"{left:.0f} {top:.0f} {width:.0f} {height:.0f}"


class Canvas:
    def __init__(
        self, ground: GroundStatus, colour: str, trim: str, new_pieces: Collection[int]
    ) -> None:
        self.ground = ground
        self.colour = colour
        self.trim = trim
        self._new_pieces = new_pieces
        self.groups = [Group("", "")]
        self._seen: list[tuple[int, int]] = []
        self._seen_of_the_new: list[tuple[int, int]] = []

    def frame_from_here(self) -> None:
        """Starts the framing afresh, so that what is drawn so far may run off the picture."""
        self._seen.clear()

    @property
    def view_box(self) -> str:
        """The SVG's view box: close in on a bare field, and further out as the ground grows."""
        return _frame(self._seen)

    @property
    def close_up(self) -> str:
        """A view box around the new pieces."""
        return _frame(self._seen_of_the_new or self._seen)

    def _through(self, points: Sequence[Point]) -> str:
        spots = [on_screen(point) for point in points]
        self._seen += spots
        if self.groups[-1].state == "new":
            self._seen_of_the_new += spots
        return "M" + " ".join(f"{x} {y}" for x, y in spots)

    @contextmanager
    def piece(self, piece: PieceStatus, sign_at: Point | None = None) -> Iterator[None]:
        """Groups what is drawn inside as one piece: grey if it is unusable, and lit up if new."""
        state = "new" if piece.piece.number in self._new_pieces else ""
        if piece.fault:
            state = "collapsed" if piece.has_collapsed else "unusable"
        self.groups.append(Group(piece.upgrade.key, state))
        yield
        self.groups.append(Group("", ""))
        if piece.fault and sign_at:
            self.sprite(sign_at, "m0-20 11 19h-22z", "#f6bd2b", stroke=DARK)
            self.sprite(sign_at, "m0-13v6m0 3v.1", "none", stroke=DARK, width=2)

    def path(self, d: str, fill: str, **style: object) -> None:
        attributes = [(_ATTRIBUTES.get(name, name), value) for name, value in style.items()]
        self.groups[-1].paths.append({"d": d, "fill": fill, "style": attributes})

    def face(self, points: Sequence[Point], fill: str, **style: object) -> None:
        self.path(self._through(points) + "z", fill, **style)

    def line(self, points: Sequence[Point], stroke: str, width: float = 1, **style: object) -> None:
        self.path(self._through(points), "none", stroke=stroke, width=width, **style)

    def sprite(self, at: Point, outline: str, fill: str, **style: object) -> None:
        """Draws a flat shape that faces the viewer, measured in pixels from that point."""
        self.path(self._through([at]) + outline, fill, **style)

    def blob(self, at: Point, rx: float, ry: float, fill: str, **style: object) -> None:
        arc = f"a{rx} {ry} 0 1 0"
        self.sprite(at, f"m{-rx} 0{arc} {2 * rx} 0{arc} {-2 * rx} 0", fill, **style)

    def box(
        self, corner: Point, opposite: Point, colour: str, top: str = "", **style: object
    ) -> None:
        (x0, x1), (y0, y1), (z0, z1) = (sorted(pair) for pair in zip(corner, opposite, strict=True))
        self.face(
            [(x0, y1, z0), (x1, y1, z0), (x1, y1, z1), (x0, y1, z1)], shade(colour, 0.82), **style
        )
        self.face(
            [(x1, y0, z0), (x1, y1, z0), (x1, y1, z1), (x1, y0, z1)], shade(colour, 0.64), **style
        )
        self.face([(x0, y0, z1), (x1, y0, z1), (x1, y1, z1), (x0, y1, z1)], top or colour, **style)

    def flag(self, foot: Point, height: float = 2.2, colour: str = "") -> None:
        tip = (foot[0], foot[1], foot[2] + height)
        self.line([foot, tip], DARK, 1.1)
        self.sprite(tip, "l13 4-13 4z", colour or self.colour, stroke=self.trim, width=0.8)

    def crowd(self, start: Point, end: Point, row: int = 0) -> None:
        """Draws a row of fans as three paths: dashes of no length, with round caps, are dots."""
        heads = [(x, y, z + 0.38) for x, y, z in (start, end)]
        self.line([start, end], self.trim, 4.6, dash="0 6.5", offset=row * 3)
        self.line(
            [start, end], self.colour, 4.6, dash=f"0 {13 if row % 2 else 19.5}", offset=row * 3
        )
        self.line(heads, "#f0c8a0", 3.2, dash="0 6.5", offset=row * 3)
