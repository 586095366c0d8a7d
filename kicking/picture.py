"""What is drawn on the board's pitch. It is drawn in squares, and turned as a whole."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django.http import HttpRequest
from django.utils.encoding import iri_to_uri

from kicking.board import Board
from pbbl.leagues.addresses import public_origin
from pbbl.rules.kicking import kick, pitch
from pbbl.rules.kicking.aiming import scoring_map
from pbbl.rules.kicking.flight import scatter_dice, scattered
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.kicking.pitch import Square
from pbbl.rules.kicking.sequence import Progress
from pbbl.rules.stadiums.weather import NAMES

_HEAT_STEPS = 5
# The angle, and the view that holds the pitch after it is turned by that.
_TURNS = {
    "right": (0, "0 0 28 16"),
    "down": (90, "-16 0 16 28"),
    "left": (180, "-28 -16 28 16"),
    "up": (270, "0 -28 16 28"),
}
_OUTCOME_NAMES = {
    "goal": "Goal",
    "lands": "Lands on the pitch",
    "out": "Into the crowd",
    "touchback": "Touchback",
    "fumble": "Fumble",
}


def board_context(request: HttpRequest, board: Board) -> dict[str, Any]:
    """Returns the context of `kicking/board.html`."""
    chances = board.odds.outcomes.items() if board.odds else ()
    return {
        "board": board,
        "kick": board.kick,
        "share": public_origin(request) + iri_to_uri(request.path + board.query()),
        "pitch": _pitch(board),
        "chances": [
            (_OUTCOME_NAMES[outcome], chance)
            for outcome, chance in chances
            if chance or (outcome == "goal" and board.kick.kind == "field_goal")
        ],
        "is_setting_skills": "skills_open" in request.GET,
        "kinds": kick.KINDS,
        "skills": kick.SKILLS_THAT_MATTER,
        "weathers": NAMES,
        "limits": {"zones": kick.MOST_TACKLE_ZONES, "presence": kick.MOST_DISTURBING},
    }


def facing(way: str) -> dict[str, Any]:
    angle, view_box = _TURNS[way]
    return {"angle": angle, "view_box": view_box, "is_tall": way in ("up", "down")}


def _pitch(board: Board) -> dict[str, Any]:
    heat: Mapping[Square, Fraction] = {}
    if board.shows_scoring:
        heat = {square: aim.chance for square, aim in scoring_map(board.kick).items() if aim.chance}
    elif board.odds:
        goal = board.odds.outcomes["goal"]
        heat = board.odds.squares | ({board.kick.target: goal} if goal else {})
    hottest = 1 if board.shows_scoring else max(heat.values(), default=1)
    bands: dict[int, list[Square]] = defaultdict(list)
    for square, chance in heat.items():
        bands[min(_HEAT_STEPS, 1 + int(chance / hottest * _HEAT_STEPS))].append(square)
    barred = [each for each in pitch.SQUARES if each != board.origin and board.obstacle_at(each)]
    scatter = [roll.total for roll in board.rolls[: scatter_dice(board.kick)]]
    return facing(board.facing) | {
        "scattered": _in_view(scattered(board.kick, scatter)) if scatter else None,
        "barred": _cells(barred),
        "heat": [(step, _cells(squares)) for step, squares in sorted(bands.items())],
        "figures": [(*square, round(c * 100) or "·") for square, c in heat.items()],
    }


def flight_path(kick: Kick, so_far: Progress) -> str:
    """Returns the points of the ball's flight as "x,y x,y", or "" while that is not known."""
    if so_far.flight is None:
        return ""
    onwards = so_far.rebound.path if so_far.rebound else (so_far.flight.ended,)
    points = (_in_view(each) for each in (kick.origin, so_far.flight.reached, *onwards))
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def _cells(squares: list[Square]) -> str:
    return "".join(f"M{x - 0.5} {y - 0.5}h1v1h-1z" for x, y in squares)


def _in_view(square: Square) -> tuple[float, float]:
    x, y = square
    return min(pitch.LENGTH + 1.2, max(0.3, x)), min(pitch.WIDTH + 0.7, max(0.3, y))
