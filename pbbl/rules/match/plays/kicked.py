"""A kick in a match: worked out on the board, or a bare result."""

from functools import lru_cache

from pbbl.rules.kicking.commentary import CATCH
from pbbl.rules.kicking.flight import WrongDice
from pbbl.rules.kicking.kick import KINDS, Kick, Kind, obstacle
from pbbl.rules.kicking.sequence import progress
from pbbl.rules.kicking.walls import Walls
from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.plays.feat import NO_KICKING, Feat
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import Attempt
from pbbl.rules.sides import Side
from pbbl.rules.words import counted


class Kicked(Deed, tag="kicked"):
    """A kick with its dice. With no `kick` it is a bare result, and a field goal was missed."""

    side: Side
    player: str
    kick: Kick | None = None
    dice: tuple[int, ...] = ()  # Only the numbers: the board's address cannot prove who rolled.
    bare_kind: Kind = "field_goal"

    @property
    def kind(self) -> Kind:
        """Whether it was a punt, a kick-off or a field goal."""
        return self.kick.kind if self.kick else self.bare_kind

    @property
    def happening(self) -> object:
        return self.kind, self.side

    def in_words(self, match: MatchState) -> str:
        who = self.who(match)
        team = self.team(match)
        if self.kind != "field_goal":
            return f"{KINDS[self.kind]} by {who} for {team}."
        walls = match.venue.walls
        went_over = not self._fault_in_the_kick(walls) and _outcome(self, walls) == "goal"
        verb = "kicks" if went_over else "misses"
        length = f" from {counted(self.kick.squares, 'square')}" if self.kick else ""
        return f"{who} {verb} a field goal{length} for {team}."

    def fault(self, match: MatchState) -> str:
        if not match.snapshot.rules.kicking:
            return NO_KICKING
        return self._fault_in_the_kick(match.venue.walls)

    def record(self, match: MatchState, event: Event) -> None:
        outcome = _outcome(self, match.venue.walls)
        text = self.in_words(match)
        if outcome == "goal":
            Feat("field_goal", self.side, self.player).credit(match, event, text, self.kick)
        else:
            match.attempts.append(
                Attempt(
                    side=self.side,
                    player=self.player,
                    outcome=outcome,
                    kick=self.kick,
                    kind=self.kind,
                )
            )
            match.tell(event, "kick", f"{text}{self._sequel(outcome)}", side=self.side)

    def _sequel(self, outcome: str) -> str:
        if outcome == "touchback":
            return " It is a touchback."
        if self.kick is None and self.kind != "kickoff":  # The board has not told the coaches.
            return f" Turnover. Where it lands, {CATCH}"
        return ""

    def _fault_in_the_kick(self, walls: Walls) -> str:
        if self.kick is None:
            return ""
        if reason := obstacle(self.kick):
            return reason
        try:
            return "" if _outcome(self, walls) else "The kick has dice still to roll."
        except WrongDice as error:
            return str(error)


@lru_cache(maxsize=1024)  # The referee reads every kick again at each event.
def _outcome(kicked: Kicked, walls: Walls) -> str:
    if kicked.kick is None:
        return "missed" if kicked.kind == "field_goal" else "unknown"
    return progress(kicked.kick, kicked.dice, walls).outcome(kicked.kick) or ""
