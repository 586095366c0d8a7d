"""A kick in a match: worked out on the board, or a bare result."""

from functools import lru_cache

from pbbl.rules.kicking.commentary import CATCH
from pbbl.rules.kicking.flight import WrongDice
from pbbl.rules.kicking.kick import KINDS, Kick, Kind, obstacle
from pbbl.rules.kicking.sequence import KEEP, progress
from pbbl.rules.kicking.walls import WallStops
from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.plays.feat import NO_KICKING, Feat
from pbbl.rules.match.plays.touchback import ALREADY_KICKED_OFF, Touchback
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

    @property
    def begins_the_drive(self) -> bool:
        return self.kind != "kickoff"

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

    def objection_on_entry(self, match: MatchState) -> str:
        had_a_touchback = match.kick_off and isinstance(match.kick_off.body, Touchback)
        return ALREADY_KICKED_OFF if self.kind == "kickoff" and had_a_touchback else ""

    def record(self, match: MatchState, event: Event) -> None:
        walls = match.venue.walls
        outcome = _outcome(self, walls)
        text = self.in_words(match)
        if outcome == "goal":
            Feat("field_goal", self.side, self.player).credit(match, event, text, self.kick)
            return
        if self.kind == "kickoff":
            match.kick_offs.setdefault(match.drive_cause, event)
            if match.drive == 1:
                match.kicked_first = match.kicked_first or self.side
        match.attempts.append(
            Attempt(
                side=self.side, player=self.player, outcome=outcome, kick=self.kick, kind=self.kind
            )
        )
        tell = match.tell_of_the_kick_off if self.kind == "kickoff" else match.tell
        rolled = ", ".join(str(number) for number in self.dice if number != KEEP)
        dice = f"Dice: {rolled}" if rolled else ""
        tell(event, "kick", f"{text} {self._what_came_of_it(walls)}".strip(), self.side, dice=dice)

    def _what_came_of_it(self, walls: WallStops) -> str:
        if self.kick is None:  # No board has told the coaches what follows.
            return "" if self.kind == "kickoff" else f"Turnover. Where it lands, {CATCH}"
        so_far = progress_of(self.kick, self.dice, walls)
        if so_far.due:
            return "It goes out, and the wall is rolled at the table."
        if so_far.outcome(self.kick) == "touchback":
            return "It is a touchback."
        if so_far.rebound and so_far.rebound.square:
            return "It comes off the wall to {}, {}.".format(*so_far.rebound.square)
        return ""

    def _fault_in_the_kick(self, walls: WallStops) -> str:
        if self.kick is None:
            return ""
        if reason := obstacle(self.kick):
            return reason
        try:
            return "" if _outcome(self, walls) else "The kick has dice still to roll."
        except WrongDice as error:
            return str(error)


# The referee reads every kick again at each event.
progress_of = lru_cache(maxsize=1024)(progress)


def _outcome(kicked: Kicked, walls: WallStops) -> str:
    if kicked.kick is None:
        return "missed" if kicked.kind == "field_goal" else "unknown"
    so_far = progress_of(kicked.kick, kicked.dice, walls)
    if so_far.flight and so_far.due and kicked.kind == "kickoff":
        return "unknown"  # The wall decides whether it is a touchback.
    return so_far.outcome(kicked.kick) or ""
