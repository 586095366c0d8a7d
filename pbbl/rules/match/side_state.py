"""What the referee knows about one team in a match."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Literal

from pbbl.rules.match.rule_gains import RuleGains
from pbbl.rules.money import Item
from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.player import Player

Exit = Literal["a casualty", "sent off"]

_IN_THE_DUGOUT: dict[Exit, str] = {"a casualty": "Hurt", "sent off": "Sent off"}


@dataclass
class SideState:
    """One team's part of the state of a match. Players are keyed by their ids."""

    name: str
    players: dict[str, Player]
    score: int = 0
    deeds: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    injuries: defaultdict[str, list[Injury]] = field(default_factory=lambda: defaultdict(list))
    out: dict[str, Exit] = field(default_factory=dict)  # For good, with why.
    # True while he is known to be; False once a recovery roll has gone unrecorded.
    knocked_out: dict[str, bool] = field(default_factory=dict)
    unappealed: set[str] = field(default_factory=set)  # Sent off, with an appeal not entered.
    petty_cash: int = 0
    hired: list[Item] = field(default_factory=list)
    supplies: Counter[str] = field(default_factory=Counter)  # Inducements not yet used up.
    rerolls: int = 0  # At the start of each half.
    reroll_changes: list[Item] = field(default_factory=list)  # In this half.
    rerolls_used: int = 0  # In this half, as far as the coaches have said.
    may_argue: bool = True
    fan_factor_steps: list[int] = field(default_factory=list)
    fans_lost_to_collapses: int = 0
    gold: list[Item] = field(default_factory=list)
    raised: list[Player] = field(default_factory=list)
    leaving: list[Player] = field(default_factory=list)
    extra_points: Counter[str] = field(default_factory=Counter)  # SPP that no deed accounts for.
    maimed: set[str] = field(default_factory=set)  # Injured for good by a block or a foul.
    copies: Counter[str] = field(default_factory=Counter)  # How many it has had of each inducement.
    from_rules: RuleGains = field(default_factory=RuleGains)

    @property
    def available(self) -> list[Player]:
        """The players who can be on the pitch now."""
        return [player for player in self.players.values() if not self.is_off(player.id)]

    def is_off(self, player: str) -> bool:
        """Whether the player is hurt, sent off, or known to be knocked out."""
        return bool(player in self.out or player in self.unappealed or self.knocked_out.get(player))

    @property
    def dead(self) -> set[str]:
        """The ids of the players who have died in this match."""
        return {
            player
            for player, injuries in self.injuries.items()
            if any(injury.is_death for injury in injuries)
        }

    @property
    def rerolls_this_half(self) -> int:
        """The team re-rolls for this half, after any gained or lost."""
        return max(0, self.rerolls + sum(change.amount for change in self.reroll_changes))

    @property
    def rerolls_left(self) -> int:
        """The team re-rolls that it still has in this half."""
        return max(0, self.rerolls_this_half - self.rerolls_used)

    @property
    def dugout(self) -> dict[str, list[Player]]:
        """The players who are off, under each reason that has any."""
        found: dict[str, list[Player]] = {}
        dead = self.dead
        for player in self.players.values():
            if player.id in dead:
                found.setdefault("Dead", []).append(player)
            elif player.id in self.out or player.id in self.unappealed:
                reason = _IN_THE_DUGOUT[self.out.get(player.id, "sent off")]
                found.setdefault(reason, []).append(player)
            elif self.knocked_out.get(player.id):
                found.setdefault("Knocked out", []).append(player)
        return found

    def deeds_of(self, player: str) -> Counter[str]:
        """Returns a player's deeds. Unlike `deeds[player]`, it never adds an entry."""
        return self.deeds.get(player, Counter())

    def total(self, deed: str) -> int:
        """Returns how often the whole team has done that deed."""
        return sum(deeds[deed] for deeds in self.deeds.values())
