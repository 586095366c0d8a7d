"""What each costly part of the console depends on, so that it is drawn only when that changes.

`tests/matches/test_parts.py` holds each key to its template.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from pbbl.rules.sides import Side

if TYPE_CHECKING:
    from matches.console.screen import Console


class PartKeys:
    def __init__(self, console: Console) -> None:
        self.console = console
        self.state = console.state

    def score(self) -> object:
        return self.state.score, self.state.phase_name

    def logger(self) -> object:
        console = self.console
        return (
            [tile.kind for tile in console.tiles],
            console.squads,
            [(side, player.id) for side, player in console.kickers],
            console.before_a_kick_action,
            [stand and stand.name for _, _, stand in console.edges],
        )

    def dugouts(self) -> dict[Side, object]:
        return {
            side: (team.dugout, team.rerolls_left, team.reroll_changes, dict(team.supplies))
            for side, _, team in self.console.sides
        }

    def clock(self) -> object:
        return self.console.next_turn, self.state.next_half, self.state.score

    def on_request(self) -> object:
        return list(self.console.on_request)

    def picture(self) -> object:
        return self.state.repairs, self.state.edges

    def ground(self) -> object:
        state = self.state
        in_force = list(dict.fromkeys((rule.key, rule.owner) for rule in state.venue.in_force))
        return self.picture(), in_force, state.weather, state.phase, state.step, state.obstacles

    def set_aside(self) -> object:
        return self.state.struck, self.state.void

    def other_ways(self) -> object:
        return self.state.phase, self.state.is_paused
