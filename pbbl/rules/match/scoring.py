"""Touchdowns, field goals and passes."""

from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match import drives, stands
from pbbl.rules.match.events import Event, Feat
from pbbl.rules.match.state import MatchState
from pbbl.rules.match.timeline import Attempt
from pbbl.rules.match.wording import describe, name_of
from pbbl.rules.settings import Rules


def points_for(kind: str, rules: Rules) -> int:
    return {"touchdown": 1, "field_goal": rules.field_goal_points}.get(kind, 0)


def record_feat(
    state: MatchState, event: Event, feat: Feat, kick: Kick | None = None, text: str = ""
) -> None:
    rules, team = state.snapshot.rules, state.side(feat.side)
    points, is_touchdown = points_for(feat.kind, rules), feat.kind == "touchdown"
    team.deeds[feat.player][feat.kind] += 1
    team.score += points
    state.tell(
        event,
        feat.kind,
        text or describe(state, feat),
        feat.side,
        score=state.score if points else None,
        player=name_of(state, feat.side, feat.player),
    )
    if feat.kind == "field_goal":
        state.attempts.append(Attempt(feat.side, feat.player, "goal", kick))
    if points:
        if is_touchdown or rules.collapse_after_field_goals:
            stands.after_a_score(state, event.id)
        drives.after_a_score(state, event.id, feat.side, is_touchdown=is_touchdown)
