"""A kick-off that nobody can take."""

from pbbl.rules.match.events import Event, InPlay
from pbbl.rules.match.plays.feat import NO_KICKING
from pbbl.rules.match.state import MatchState


class Touchback(InPlay, tag="touchback"):
    """The kicking team has set up nobody who may kick off."""

    def in_words(self, match: MatchState) -> str:
        return "Nobody can kick off, so it is a touchback."

    def fault(self, match: MatchState) -> str:
        return "" if match.snapshot.rules.kicking else NO_KICKING

    def record(self, match: MatchState, event: Event) -> None:
        text = f"{self.in_words(match)} The receivers give the ball to any of their players."
        match.tell(event, "kick", text)
