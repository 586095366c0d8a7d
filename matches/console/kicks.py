"""What a match tells the kick board, and the kicks that the console offers."""

from collections.abc import Sequence
from typing import Any

from django.http import QueryDict
from django.utils.http import urlencode

from kicking.board import Board, Surroundings
from kicking.forms import write_rolls
from pbbl.rules.dice import Roll
from pbbl.rules.hooks import RollFor
from pbbl.rules.kicking.kick import DECLARATIONS
from pbbl.rules.match.events import Event
from pbbl.rules.match.likely_kicks import Aim, likely_kick_offs, likely_kicker
from pbbl.rules.match.plays.kicked import Kicked
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side


def surroundings_of(state: MatchState, log: Sequence[Event] = ()) -> Surroundings:
    squads = {
        state.side(side).name: {
            f"{side}:{player.id}": player
            for player in sorted(state.side(side).available, key=lambda p: "Kick" not in p.skills)
        }
        for side in SIDES
    }
    return Surroundings(
        rules=state.snapshot.rules,
        players=squads,
        has_walls=state.venue.has_walls,
        weather=state.weather,
        about_bounces=" ".join(filter(None, (each.bounce_note() for each in state.venue.in_force))),
        bonuses=_bonuses(state),
        logged=frozenset(event.id for event in log),
    )


def _bonuses(state: MatchState) -> dict[str, dict[str, int]]:
    by_side = {side: state.venue.bonuses(RollFor("kick", side)) for side in SIDES}
    return {
        f"{side}:{player}": by_side[side] for side in SIDES for player in state.side(side).players
    }


def offered_kick_off(state: MatchState, side: Side) -> Board | None:
    """Returns the board for that side's likely kicker, on his likely squares."""
    kicker = likely_kicker(state, side)
    if kicker is None:
        return None
    surroundings = surroundings_of(state)
    boards = (_board(surroundings, side, kicker.id, aim) for aim in likely_kick_offs(state, side))
    return next((board for board in boards if board.is_ready and not board.notices), None)


def logged_kick_off(state: MatchState) -> Board | None:
    """Returns the board for this drive's kick-off, if that was logged with its dice."""
    kicked = state.kick_off.body if state.kick_off else None
    if not (isinstance(kicked, Kicked) and (kick := kicked.kick)):
        return None
    board = _board(
        surroundings_of(state),
        kicked.side,
        kicked.player,
        Aim(kick.origin, kick.target, kick.using),
        weather=kick.weather,
        zones=kick.tackle_zones,
        presence=kick.disturbing_presence,
        dice=write_rolls([Roll(number) for number in kicked.dice]),
    )
    return board if board.what_now else None


def _board(surroundings: Surroundings, side: Side, player: str, aim: Aim, **more: object) -> Board:
    query: dict[str, Any] = {
        "kind": "kickoff",
        "player": f"{side}:{player}",
        "x": aim.origin[0],
        "y": aim.origin[1],
        "tx": aim.target[0],
        "ty": aim.target[1],
        "using": aim.using,
        "offered": DECLARATIONS,
        **more,
    }
    return Board(QueryDict(urlencode(query, doseq=True)), surroundings)
