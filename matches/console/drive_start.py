"""The start of a drive as one flow, from die to die, with the kick-off inside it."""

from functools import cached_property

from kicking.board import Board
from matches.console.kicks import logged_kick_off, offered_kick_off
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import CardLine
from pbbl.rules.sides import SIDES


class DriveStart:
    def __init__(self, state: MatchState) -> None:
        self.state = state

    @cached_property
    def steps(self) -> list[CardLine]:
        """The lines of the drive's card that are still to come. A later answer passes a step over.

        A kick-off that has just been taken stays, since it can still be re-rolled.
        """
        state = self.state
        if state.drive_has_begun or state.phase != "playing" or state.is_on_paper:
            return []
        steps: list[CardLine] = []
        for line in state.card:
            if line.is_result:
                steps = []
            elif line.is_the_kick_off and state.kick_off:
                steps = [line] if self.kick_off else []
            elif line.prompt or (line.is_the_kick_off and state.snapshot.rules.kicking):
                steps.append(line)
        return steps

    @cached_property
    def kick_off(self) -> Board | None:
        """The kick as it was taken, or else as it is likely to be."""
        if self.state.kick_off:
            return logged_kick_off(self.state)
        return offered_kick_off(self.state, self.state.kicking) if self.state.kicking else None

    @property
    def kick_offs_to_choose_from(self) -> dict[str, Board]:
        """Each team's likely kick by the team's name, for when the toss was not logged."""
        boards = {self.state.side(side).name: offered_kick_off(self.state, side) for side in SIDES}
        return {team: board for team, board in boards.items() if board}

    @property
    def kick_off_key(self) -> object:
        """All that the kick-off's step shows."""
        board = self.kick_off
        boards = [board] if board else self.kick_offs_to_choose_from.values()
        return self.state.drive_cause, self.state.kick_off, [each.query() for each in boards]
