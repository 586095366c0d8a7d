"""Drawing the land, the pitch, and what is on it."""

from math import sin

from stadiums.drawing.canvas import (
    BACK,
    DARK,
    FRONT,
    LENGTH,
    WHITE,
    WIDTH,
    WOOD,
    Canvas,
    Edge,
    Point,
    shade,
)

_SURFACES = {"sand-surface": "#e8cd8b", "astrogranite": "#8d949c"}
_WEAR = {"dry": "#cdb36a", "wet": "#4d90c2", "icy": "#e4f4fb", "cut": "#6b4a2b"}
_GRASS = "#49a148"
_RISE = 2.4


def land(canvas: Canvas) -> None:
    canvas.box((-9, -9, -1.6), (39.5, 28.5, 0), "#8a6240", top="#7dbb5e")
    canvas.face([(-8.4, -8.4, 0), (34.4, -8.4, 0), (34.4, 23.4, 0), (-8.4, 23.4, 0)], "#8cc66c")


class _Pitch:
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.ground = canvas.ground
        self.rise = _RISE if self.ground.owned("sloping-field") else 0

    def at(self, x: float, y: float, z: float = 0) -> Point:
        return x, y, z + self.rise * (1 - x / LENGTH)

    def strip(self, x0: float, x1: float, fill: str, **style: object) -> None:
        corners = [self.at(x0, 0), self.at(x1, 0), self.at(x1, WIDTH), self.at(x0, WIDTH)]
        self.canvas.face(corners, fill, **style)

    def turf(self, colour: str) -> None:
        self.strip(0, LENGTH, colour)
        for x in range(1, LENGTH - 1, 4):
            self.strip(x, x + 2, shade(colour, 1.09))

    def markings(self) -> None:
        canvas = self.canvas
        for x in (0, LENGTH - 1.5):
            self.strip(x, x + 1.5, canvas.colour, opacity=0.85)
        self.strip(0, LENGTH, "none", stroke=WHITE, width=1.4)
        for x in (1.5, LENGTH / 2, LENGTH - 1.5):
            canvas.line([self.at(x, 0), self.at(x, WIDTH)], WHITE, 1.1)
        for y in (4, WIDTH - 4):
            canvas.line([self.at(1.5, y), self.at(LENGTH - 1.5, y)], WHITE, 0.8, dash="3 5")
        canvas.blob(
            self.at(13, 7.5), 22, 12.5, canvas.colour, stroke=canvas.trim, width=2, opacity=0.8
        )

    def posts(self, x: float) -> None:
        frame = [self.at(x, 6, 4.4), self.at(x, 6, 1.8), self.at(x, 9, 1.8), self.at(x, 9, 4.4)]
        self.canvas.line([self.at(x, 7.5), self.at(x, 7.5, 1.8)], "#ffd84d", 2)
        self.canvas.line(frame, "#ffd84d", 2)

    def slope(self) -> None:
        foot = [self.at(0, WIDTH), self.at(LENGTH, WIDTH), (0, WIDTH, 0)]
        self.canvas.face(foot, "#7a5535")
        for x in (6, 18):
            arrow = [self.at(x, 1), self.at(x + 1.6, 2), self.at(x, 3)]
            self.canvas.line(arrow, WHITE, 2.4, opacity=0.8)

    def stream(self) -> None:
        course = [self.at(x, 9.6 + 1.3 * sin(x / 2.4)) for x in range(LENGTH + 1)]
        self.canvas.line(course, "#2f7fc1", 10)
        self.canvas.line(course, "#a9dcfa", 1.6, dash="7 9")

    def undersoil(self) -> None:
        for x in (4, 20):
            pipe = [
                self.at(x + step // 2 * 0.7, 12 + 2 * ((step + 1) // 2 % 2)) for step in range(10)
            ]
            self.canvas.line(pipe, "#f2703a", 1.6)

    def sprinklers(self) -> None:
        for x, y in ((5, 2), (21, 2), (10, 13)):
            jets = "q-7-20-16-4m16 4q7-20 16-4m-16 4v-15"
            self.canvas.sprite(
                self.at(x, y), jets, "none", stroke="#d3efff", width=1.7, dash="1 3.2"
            )
            self.canvas.blob(self.at(x, y), 2.2, 1.6, DARK)

    def stumps(self) -> None:
        for x, y in ((4, 8), (10, 5), (17, 10.5), (23, 5.5)):
            self.canvas.sprite(self.at(x, y), "m-5-7v7q5 5 10 0v-7z", shade(WOOD, 0.62))
            self.canvas.blob(self.at(x, y, 0.7), 5, 2.8, "#ecca94", stroke=shade(WOOD, 0.8))

    def trees(self) -> None:
        for x, y in ((7, 6), (20, 7)):
            self.canvas.line([self.at(x, y), self.at(x, y, 2)], shade(WOOD, 0.55), 4.5)
            for step, z, size, green in (
                (-0.7, 2, 10, "#1c6431"),
                (0.9, 3, 10, "#22753a"),
                (0, 3.7, 10, "#2f9149"),
            ):
                self.canvas.blob(self.at(x + step, y, z), size, size - 1, green)

    def low_wall(self, edges: tuple[Edge, Edge]) -> None:
        for edge in edges:
            ends = [edge.at(along, 0.35)[:2] for along in (-0.35, edge.length + 0.35)]
            foot, top = ([self.at(x, y, z) for x, y in ends] for z in (0, 0.9))
            self.canvas.face(foot + top[::-1], "#a8503a" if edge.is_side else "#8a3f2e")
            self.canvas.line([self.at(x, y, 0.45) for x, y in ends], "#e0b39d", 0.7, dash="6 2")
            self.canvas.line(top, "#ead9c6", 2.2)

    def stewards(self) -> None:
        for x in range(2, LENGTH, 4):
            self.canvas.blob(self.at(x, 0.5, 0.4), 2.6, 4, "#ffe93b", stroke=DARK, width=0.6)
            self.canvas.blob(self.at(x, 0.5, 1), 2, 2, "#f0c8a0")


def pitch(canvas: Canvas, worn: tuple[str, ...], has_posts: bool) -> None:
    field = _Pitch(canvas)
    ground = canvas.ground
    walls = ground.owned("walled-sidelines")
    if surface := next(iter(ground.in_group("surface")), None):
        with canvas.piece(surface, field.at(19, 13)):
            field.turf(_SURFACES[surface.upgrade.key])
    else:
        field.turf(_GRASS)
    field.markings()
    for n, track in enumerate(worn):
        for x, y in ((4, 3), (9, 11), (17, 4), (21, 11)):
            canvas.blob(field.at(x + n, y + n % 2), 15, 6, _WEAR[track], opacity=0.85)
    if walls:
        with canvas.piece(walls):
            field.low_wall(BACK)
    if has_posts:
        field.posts(0)
    for key, draw, sign_at in (
        ("sloping-field", field.slope, (3, 14)),
        ("undersoil-heating", field.undersoil, (21, 13)),
        ("stream", field.stream, (13, 9)),
        ("sprinklers", field.sprinklers, (21, 2)),
        ("stewarding", field.stewards, (14, 1)),
        ("stumps", field.stumps, (17, 10)),
        ("trees", field.trees, (20, 7)),
    ):
        if piece := ground.owned(key):
            with canvas.piece(piece, field.at(*sign_at)):
                draw()
    if has_posts:
        field.posts(LENGTH)
    if walls:
        with canvas.piece(walls, (LENGTH, WIDTH, 0)):
            field.low_wall(FRONT)
