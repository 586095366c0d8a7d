"""A team re-roll is used."""

from pbbl.rules.match.events import Event, InPlay
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side


class RerollUsed(InPlay, tag="reroll_used"):
    """A team uses a re-roll, for coaches who have the console count them."""

    side: Side

    @property
    def happening(self) -> object:
        return self

    def in_words(self, match: MatchState) -> str:
        return f"{match.side(self.side).name} use a re-roll."

    def objection_on_entry(self, match: MatchState) -> str:
        team = match.side(self.side)
        return "" if team.rerolls_left else f"{team.name} have no re-roll left in this half."

    def record(self, match: MatchState, event: Event) -> None:
        match.side(self.side).rerolls_used += 1
        match.tell(event, "reroll", self.in_words(match), side=self.side)
