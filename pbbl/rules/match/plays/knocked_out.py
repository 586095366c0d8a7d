"""A player is knocked out, and may come round at the next kick-off."""

from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side


class KnockedOut(Deed, tag="knocked_out"):
    """A player is knocked out, until a recovery roll or a later deed shows that he is back."""

    side: Side
    player: str

    def in_words(self, match: MatchState) -> str:
        return f"{self.who(match)} of {self.team(match)} is knocked out."

    def record(self, match: MatchState, event: Event) -> None:
        match.side(self.side).knocked_out[self.player] = True
        match.tell(event, "knocked_out", self.in_words(match), side=self.side)
