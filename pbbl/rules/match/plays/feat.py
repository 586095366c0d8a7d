"""Touchdowns, field goals, completions and interceptions."""

from typing import Literal

from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match import drives
from pbbl.rules.match.events import Deed, Event
from pbbl.rules.match.state import MatchState, Score
from pbbl.rules.match.timeline import Attempt
from pbbl.rules.settings import Rules
from pbbl.rules.sides import Side

FeatKind = Literal["touchdown", "field_goal", "completion", "interception"]
FEATS: dict[FeatKind, str] = {
    "touchdown": "Touchdown",
    "field_goal": "Field goal",
    "completion": "Completion",
    "interception": "Interception",
}
NO_KICKING = "This match is played without the kicking rules."

_VERBS = {
    "touchdown": "scores a touchdown",
    "field_goal": "kicks a field goal",
    "completion": "completes a pass",
    "interception": "intercepts",
}


def feats_in_play(rules: Rules) -> dict[FeatKind, str]:
    """Returns the name of each feat that these rules allow, by its kind."""
    return {kind: name for kind, name in FEATS.items() if rules.kicking or kind != "field_goal"}


def points_for(kind: str, rules: Rules) -> int:
    """Returns what a feat of that kind adds to the score."""
    return {"touchdown": 1, "field_goal": rules.field_goal_points}.get(kind, 0)


class Feat(Deed, tag="feat"):
    """Something that earns a player Star Player Points."""

    kind: FeatKind
    side: Side
    player: str

    @property
    def may_name_nobody(self) -> bool:
        return True

    @property
    def happening(self) -> object:
        return self.kind, self.side

    def in_words(self, match: MatchState) -> str:
        return f"{self.who(match)} {_VERBS[self.kind]} for {self.team(match)}."

    def fault(self, match: MatchState) -> str:
        return "" if self.kind in feats_in_play(match.snapshot.rules) else NO_KICKING

    def record(self, match: MatchState, event: Event) -> None:
        self.credit(match, event, self.in_words(match))

    def credit(self, match: MatchState, event: Event, text: str, kick: Kick | None = None) -> None:
        """Records it in those words. A field goal from the kick board comes with its kick."""
        rules = match.snapshot.rules
        team = match.side(self.side)
        points = points_for(self.kind, rules)
        team.deeds[self.player][self.kind] += 1
        team.score += points
        match.tell(
            event,
            self.kind,
            text,
            side=self.side,
            score=match.score if points else None,
            player=match.name_of(self.side, self.player),
        )
        if self.kind == "field_goal":
            match.attempts.append(
                Attempt(side=self.side, player=self.player, outcome="goal", kick=kick)
            )
        if points:
            is_touchdown = self.kind == "touchdown"
            score = Score(
                event=event.id,
                side=self.side,
                is_touchdown=is_touchdown,
                shakes_the_stands=is_touchdown or rules.collapse_after_field_goals,
            )
            drives.after_a_score(match, score)
