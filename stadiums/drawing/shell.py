"""Drawing walls, roofs and lights. The near halves are cut away, to show the inside."""

from math import pi, sin

from stadiums.drawing.canvas import BACK, DARK, LENGTH, WIDTH, Canvas, Edge, Point, shade

_WALL = "#9a9fa8"
_WALL_OUT = 8
_WALL_HEIGHT = 8.5
_RIBS = 8


def high_walls(canvas: Canvas, edges: tuple[Edge, Edge]) -> None:
    if not (walls := canvas.ground.owned("high-walls")):
        return
    height = _WALL_HEIGHT if edges == BACK else 1.5
    with canvas.piece(walls, (-8, -8, 9) if edges == BACK else None):
        for edge in edges:
            start = -_WALL_OUT - 0.6
            end = edge.length + _WALL_OUT + 0.6
            canvas.box(edge.at(start, _WALL_OUT), edge.at(end, _WALL_OUT + 0.6, height), _WALL)
            battlements = [
                edge.at(along, _WALL_OUT + 0.3, height + 0.3) for along in (start + 1, end)
            ]
            canvas.line(battlements, shade(_WALL, 0.9), 8, dash="9 9", cap="butt")
            for along in (-6, edge.length + 3.5) if edges == BACK else ():
                banner = [(0, 7.8), (2.4, 7.8), (2.4, 3.6), (1.2, 2.6), (0, 3.6)]
                corners = [edge.at(along + step, _WALL_OUT, z) for step, z in banner]
                canvas.face(corners, canvas.colour, stroke=canvas.trim)


def floodlights(canvas: Canvas, edges: tuple[Edge, Edge]) -> None:
    if not (lights := canvas.ground.owned("floodlights")):
        return
    far = -7
    near = 7
    corners = [(far, -1), (-1, far)] if edges == BACK else [(LENGTH + near, -1), (-1, WIDTH + near)]
    with canvas.piece(lights, (*corners[0], 6) if edges != BACK else None):
        for x, y in corners:
            head = (x, y, 12.5)
            canvas.line([(x, y, 0), head], DARK, 2.2)
            if not lights.fault:
                canvas.blob(head, 22, 17, "#fff6b8", opacity=0.5)
            canvas.sprite(head, "m-11-7h22v13h-22z", DARK)
            canvas.sprite(head, "m-7-3h15m-15 5h15", "none", stroke="#fff9cf", width=4, dash="0 7")


def _on_the_vault(rib: int, step: int) -> Point:
    """Returns a point on the roof. `step` goes from 0 at the back wall to 10 at the front one."""
    x = -_WALL_OUT + (LENGTH + 2 * _WALL_OUT) * rib / _RIBS
    y = -_WALL_OUT + (WIDTH + 2 * _WALL_OUT) * step / 10
    return x, y, _WALL_HEIGHT + 4.5 * sin(pi * step / 10)


def roof(canvas: Canvas) -> None:
    for piece in canvas.ground.in_group("roof"):
        is_glass = piece.upgrade.key == "glass-roof"
        reach = 10 if is_glass else 4
        with canvas.piece(piece, _on_the_vault(_RIBS // 2, 3)):
            for rib in range(_RIBS):
                arcs = [
                    [_on_the_vault(each, step) for step in range(reach + 1)]
                    for each in (rib, rib + 1)
                ]
                panel = arcs[0] + arcs[1][::-1]
                if is_glass:
                    canvas.face(panel, "#bfe8ff", opacity=0.3 if rib % 2 else 0.2)
                else:
                    canvas.face(
                        panel, shade(canvas.colour, 0.8 if rib % 2 else 1), stroke=canvas.trim
                    )
            frame = "#f2fbff" if is_glass else "#59616b"
            for rib in range(_RIBS + 1):
                arc = [_on_the_vault(rib, step) for step in range(0 if is_glass else reach, 11)]
                canvas.line(arc, frame, 1.2, opacity=0.8)
            for step in (0, 5, 10) if is_glass else (10,):
                canvas.line(
                    [_on_the_vault(rib, step) for rib in (0, _RIBS)], frame, 1.4, opacity=0.8
                )
            for rib, step in ((0, 10), (_RIBS, 10)):
                x, y, z = _on_the_vault(rib, step)
                canvas.line([(x, y, 1.5), (x, y, z)], frame, 1.6)
