"""A Boot Attack."""

from pbbl.rules.dice import D6
from pbbl.rules.kicking.boot_attack import ENDS_A_BLITZ, RESULTS, boot_attack, can_boot
from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.plays.feat import NO_KICKING
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import Side, other


class Booted(Deed, tag="booted"):
    """A Boot Attack. `side` and `player` are the target's, and `by` is the attacker."""

    side: Side
    player: str
    by: str

    @property
    def players(self) -> list[tuple[Side, str]]:
        return [(self.side, self.player), (other(self.side), self.by)]

    def in_words(self, match: MatchState) -> str:
        attacker = match.name_of(other(self.side), self.by) or "A player"
        return f"{attacker} boots {self.who(match)} of {self.team(match)}."

    def fault(self, match: MatchState) -> str:
        if not match.snapshot.rules.kicking:
            return NO_KICKING
        attacker = match.side(other(self.side)).players[self.by]
        return "" if can_boot(attacker) else f"{attacker} does not have Boot Attack."

    def record(self, match: MatchState, event: Event) -> None:
        target = match.side(self.side).players[self.player]
        match.tell(event, "booted", self.in_words(match), side=other(self.side))
        prompt = Prompt(
            rule="boot",
            title="The Boot Attack",
            hint=f"{target} has ST {target.st} and AG {target.ag}. {ENDS_A_BLITZ}",
            side=other(self.side),
            cause=event.id,
            dice=D6,
        )
        if reply := match.offer(prompt):
            result = boot_attack(reply.total, strength=target.st, agility=target.ag)
            match.note(reply, RESULTS[result])
