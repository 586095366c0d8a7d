"""A player is pushed off the pitch."""

from pbbl.rules.dice import D6
from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.stands import stand_at
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side
from pbbl.rules.stadiums.ground import EDGES
from pbbl.rules.stadiums.venue import PushedOff


class Pushed(Deed, tag="pushed"):
    """A player is pushed off the pitch. His fate depends on what stands at that edge."""

    side: Side
    player: str
    edge: str

    def in_words(self, match: MatchState) -> str:
        edge = EDGES.get(self.edge, "edge").lower()
        return f"{self.who(match)} of {self.team(match)} is pushed off at the {edge}."

    def fault(self, match: MatchState) -> str:
        return "" if self.edge in EDGES else "Pick the edge that he went over."

    def record(self, match: MatchState, event: Event) -> None:
        fate = match.venue.pushed_off(self.side, stand_at(match, self.edge))
        sentences = [self.in_words(match), f"He {fate}."]
        sentences += [f"{each.title}: {each.text}" for each in match.announcements("crowd")]
        match.tell(event, "pushed", " ".join(sentences), side=self.side)
        if fate.comes_back_on:
            self._roll_to_come_back(match, event, fate, fate.comes_back_on)

    def _roll_to_come_back(
        self, match: MatchState, event: Event, fate: PushedOff, target: int
    ) -> None:
        player = self.who(match)
        prompt = Prompt(
            rule="comes_back",
            title=f"Does {player} come back?",
            hint=f"On {target}+.",
            side=self.side,
            cause=event.id,
            dice=D6,
        )
        reply = match.offer(prompt)
        if reply and reply.total >= target:
            absorbers = (each for each in match.venue.ground.usable if each.upgrade.absorbs)
            if saviour := stand_at(match, self.edge) or next(absorbers, None):
                match.credit_piece(saviour, "saved")
            match.note(reply, f"{player} comes back {fate.way_back}.")
        elif reply:
            match.note(reply, f"{player} {PushedOff()}.")
