"""The passing of a match: turns, halves and pauses."""

from pbbl.rules.match import drives
from pbbl.rules.match.events import Event, InPlay, Play
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import HALVES, OVERTIME, TURNS


class Turn(InPlay, tag="turn"):
    """A turn begins, for coaches who track them."""

    number: int

    def in_words(self, match: MatchState) -> str:
        return f"Turn {self.number}."

    @property
    def begins_the_drive(self) -> bool:
        return True

    def fault(self, match: MatchState) -> str:
        return "" if self.number in TURNS else f"A half has {len(TURNS)} turns."

    def record(self, match: MatchState, event: Event) -> None:
        match.turn = self.number
        for rule in match.venue.in_force:
            with match.prompts.on_behalf_of(rule):
                rule.at_turn(match, event.id)


class NewHalf(InPlay, tag="new_half"):
    """A half begins. The third is overtime."""

    half: int

    def in_words(self, match: MatchState) -> str:
        return "Overtime: the next score wins." if self.half == OVERTIME else "Half time."

    def fault(self, match: MatchState) -> str:
        if self.half in HALVES and self.half <= match.half:
            return f"{HALVES[self.half]} has begun already."
        if self.half != match.next_half:
            return "Overtime is for a play-off that is level after two halves."
        return ""

    def record(self, match: MatchState, event: Event) -> None:
        match.turn = 0
        match.tell(event, "new_half", self.in_words(match), score=match.score)
        drives.start_half(match, event.id, self.half)


class Paused(Play, tag="paused"):
    """The match is put off to another evening, or taken up again."""

    is_paused: bool

    def in_words(self, match: MatchState) -> str:
        return "The match is paused." if self.is_paused else "The match goes on."

    def record(self, match: MatchState, event: Event) -> None:
        match.tell(event, "paused", self.in_words(match))
        match.is_paused = self.is_paused
