"""A line that a coach writes into the timeline."""

from pbbl.rules.match.events import Event, Play
from pbbl.rules.match.state import MatchState


class Note(Play, tag="note"):
    """A coach's remark for the timeline. It changes nothing in the match."""

    text: str

    def in_words(self, match: MatchState) -> str:
        return self.text

    def record(self, match: MatchState, event: Event) -> None:
        match.tell(event, "note", self.text)
