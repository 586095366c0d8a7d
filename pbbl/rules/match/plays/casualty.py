"""A player is hurt. The rolls that follow are in `match.casualties`."""

from typing import Literal

from pbbl.rules.match import casualties
from pbbl.rules.match.events import UNKNOWN, Deed, Event
from pbbl.rules.match.state import Death, MatchState
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side, other
from pbbl.rules.teams.injuries import HARMS, Injury
from pbbl.rules.words import listed

Cause = Literal["block", "foul", "crowd", "weapon", "fall"]
CAUSES: dict[Cause, str] = {
    "block": "A block",
    "foul": "A foul",
    "crowd": "The crowd",
    "weapon": "A weapon",
    "fall": "A fall",
}

_VERBS = {
    "block": "is hurt in a block",
    "foul": "is fouled",
    "crowd": "is hurt by the crowd",
    "weapon": "is hurt by a weapon",
    "fall": "is hurt in a fall",
}


def names_an_opponent(cause: str) -> bool:
    """Whether a casualty of that cause is some opponent's doing."""
    return cause in ("block", "foul", "weapon")


def points_beyond_the_core(cause: str, rules: Rules) -> int:
    """Returns the points that a league gives for a casualty that is not from a block."""
    return {"foul": rules.foul_spp, "weapon": rules.weapon_spp, "crowd": rules.crowd_spp}.get(
        cause, 0
    )


def may_name_an_opponent(cause: str, rules: Rules) -> bool:
    """Whether there is any use in saying who caused a casualty of that kind."""
    return names_an_opponent(cause) or points_beyond_the_core(cause, rules) > 0


def kills_by(match: MatchState, side: Side) -> int:
    """Returns how many opponents that side's players have killed."""
    return sum(each.side != side and names_an_opponent(each.cause) for each in match.deaths)


class Casualty(Deed, tag="casualty"):
    """A player is hurt. `side` and `player` are the victim's."""

    side: Side
    player: str
    cause: Cause
    by: str | None = None  # An opponent.
    harms: tuple[str, ...] | None = None  # From paper: how he ended, after any healing.

    @property
    def players(self) -> list[tuple[Side, str]]:
        if self.by is None or not names_an_opponent(self.cause):
            return [(self.side, self.player)]
        return [(self.side, self.player), (other(self.side), self.by)]

    @property
    def may_name_nobody(self) -> bool:
        return True

    @property
    def lacks_its_blocker(self) -> bool:
        """Whether it is a block with nobody to earn the points."""
        return self.cause == "block" and self.by is None

    @property
    def is_stated_as_fatal(self) -> bool:
        """Whether a paper report says that he died of it."""
        return any(Injury(harm).is_death for harm in self.harms or ())

    def in_words(self, match: MatchState) -> str:
        text = f"{self.who(match)} of {self.team(match)} {_VERBS[self.cause]}"
        culprit = match.name_of(other(self.side), self.by)
        return f"{text} by {culprit}." if culprit and names_an_opponent(self.cause) else f"{text}."

    def fault(self, match: MatchState) -> str:
        if self.lacks_its_blocker:
            return "Say who threw the block: he earns the points."
        if any(harm not in HARMS for harm in self.harms or ()):
            return "That is not a result of the casualty table."
        if self.player == UNKNOWN and self.harms not in ((), ("badly_hurt",)):
            return "Say who was hurt: anything worse than Badly Hurt goes on his record."
        return ""

    def objection_on_entry(self, match: MatchState) -> str:
        team = match.side(self.side)
        if self.is_stated_as_fatal and self.player in team.dead:
            return f"{self.who(match)} is dead already."
        victims = team.players.values() if self.player == UNKNOWN else [team.players[self.player]]
        if self.harms == () and not any("Regeneration" in each.skills for each in victims):
            return "He does not have Regeneration. If an apothecary mended him, choose Badly Hurt."
        return ""

    def record(self, match: MatchState, event: Event) -> None:
        text = self.in_words(match)
        if self.harms is not None:
            harms = listed([HARMS[harm].label for harm in self.harms])
            text += f" {harms}." if harms else " He recovers."
        match.tell(
            event, "casualty", text, side=self.side, player=match.name_of(self.side, self.player)
        )
        if self.cause == "block" and self.by:
            match.side(other(self.side)).deeds[self.by]["casualty"] += 1
        if self.by and (points := points_beyond_the_core(self.cause, match.snapshot.rules)):
            match.side(other(self.side)).extra_points[self.by] += points
        if self.player != UNKNOWN:
            self._injure(match, event)

    def _injure(self, match: MatchState, event: Event) -> None:
        team = match.side(self.side)
        victim = team.players[self.player]
        if self.harms is None:
            injuries = casualties.roll_for(match, self.side, victim, event.id)
        else:
            injuries = [Injury(harm) for harm in self.harms]
        if injuries is None:
            return
        is_killed = victim.id not in team.dead and any(injury.is_death for injury in injuries)
        team.injuries[victim.id] += injuries
        if self.cause in ("block", "foul") and any(injury.is_lasting for injury in injuries):
            team.maimed.add(victim.id)
        if is_killed:
            killer = match.side(other(self.side)).players.get(self.by or "")
            match.deaths.append(
                Death(side=self.side, victim=victim, cause=self.cause, killer=killer)
            )
            match.tell(None, "death", f"{victim} is dead.", side=self.side, player=victim.name)
