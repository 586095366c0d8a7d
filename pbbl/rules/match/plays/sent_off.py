"""A player is sent off."""

from pbbl.rules.match.appeals import appeal
from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side


class SentOff(Deed, tag="sent_off"):
    """A player is sent off. His coach may still argue the call, or use a Bribe."""

    side: Side
    player: str

    def in_words(self, match: MatchState) -> str:
        return f"{self.who(match)} of {self.team(match)} is sent off."

    def record(self, match: MatchState, event: Event) -> None:
        player = match.side(self.side).players[self.player]
        match.tell(event, "sent_off", self.in_words(match), side=self.side, player=player.name)
        appeal(match, event.id, self.side, player)
