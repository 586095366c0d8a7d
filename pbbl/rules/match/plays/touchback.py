"""A kick-off that nobody can take."""

from pbbl.rules.match.events import Event, InPlay
from pbbl.rules.match.plays.feat import NO_KICKING
from pbbl.rules.match.state import MatchState

ALREADY_KICKED_OFF = (
    "This drive's kick-off is logged already. Undo that, or first log the score or the half time "
    "that ended the drive."
)


class Touchback(InPlay, tag="touchback"):
    """The kicking team has set up nobody who may kick off."""

    def in_words(self, match: MatchState) -> str:
        return "Nobody can kick off, so it is a touchback."

    def fault(self, match: MatchState) -> str:
        return "" if match.snapshot.rules.kicking else NO_KICKING

    def objection_on_entry(self, match: MatchState) -> str:
        return ALREADY_KICKED_OFF if match.kick_off else ""

    def record(self, match: MatchState, event: Event) -> None:
        match.kick_offs.setdefault(match.drive_cause, event)
        text = f"{self.in_words(match)} The receivers give the ball to any of their players."
        match.tell_of_the_kick_off(event, "kick", text, side=None)
