"""What a spectator's screen shows of a live match."""

from dataclasses import dataclass

from kicking.picture import flight_path
from pbbl.rules.match.events import Event, in_order_of_play
from pbbl.rules.match.plays.kicked import Kicked, progress_of
from pbbl.rules.match.settlement import in_words
from pbbl.rules.match.side_state import SideState
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side

KICKS_SHOWN = 12


@dataclass(frozen=True)
class InTheLineUp:
    number: int
    name: str
    deeds: str
    why_off: str


@dataclass(frozen=True)
class DrawnKick:
    side: Side
    text: str
    origin: str
    path: str  # It ends at the ball.
    is_a_goal: bool


def line_up(team: SideState) -> list[InTheLineUp]:
    off = {player.id: reason for reason, players in team.dugout.items() for player in players}
    return [
        InTheLineUp(each.number, each.name, in_words(team.deeds_of(key)), off.get(key, ""))
        for key, each in team.players.items()
    ]


def drawn_kicks(state: MatchState, log: list[Event]) -> list[DrawnKick]:
    """Returns the latest kicks that were worked out on the board, the newest last."""
    walls = state.snapshot.venue.walls
    faulty = {problem.event for problem in state.problems}
    found = []
    for event in in_order_of_play(log)[0]:
        kicked = event.body
        if isinstance(kicked, Kicked) and kicked.kick and event.id not in faulty:
            so_far = progress_of(kicked.kick, kicked.dice, walls)
            is_fumbled = so_far.flight is not None and so_far.flight.quality == "fumble"
            found.append(
                DrawnKick(
                    side=kicked.side,
                    text=kicked.in_words(state) + (" It is fumbled." if is_fumbled else ""),
                    origin="{} {}".format(*kicked.kick.origin),
                    path=flight_path(kicked.kick, so_far),
                    is_a_goal=so_far.outcome(kicked.kick) == "goal",
                )
            )
    return found[-KICKS_SHOWN:]
