"""Touchdowns, field goals and passes, and what a score does to a rickety stand."""

from pbbl.rules.dice import TWO_D6
from pbbl.rules.kicking.kick import Kick
from pbbl.rules.match.events import Feat
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import Attempt, Line, MatchState
from pbbl.rules.money import gold
from pbbl.rules.stadiums import collapse
from pbbl.rules.stadiums.ground import EDGES, Standing

_VERBS = {
    "touchdown": "scores a touchdown",
    "field_goal": "kicks a field goal",
    "completion": "completes a pass",
    "interception": "intercepts",
}


def describe_feat(state: MatchState, feat: Feat) -> str:
    side = state.side(feat.side)
    return f"{side.players.get(feat.player, 'Someone')} {_VERBS[feat.kind]} for {side.name}."


def record_feat(
    state: MatchState, event: str, feat: Feat, kick: Kick | None = None, text: str = ""
) -> None:
    rules, side = state.snapshot.rules, state.side(feat.side)
    side.deeds[feat.player][feat.kind] += 1
    points = {"touchdown": 1, "field_goal": rules.field_goal_points}.get(feat.kind, 0)
    side.score += points
    if feat.kind == "field_goal":
        state.attempts.append(Attempt(feat.side, feat.player, "goal", kick))
    score = (state.home.score, state.away.score) if points else None
    state.timeline.append(
        Line(event, feat.kind, text or describe_feat(state, feat), feat.side, score=score)
    )
    if feat.kind == "touchdown" or (feat.kind == "field_goal" and rules.collapse_after_field_goals):
        state.shakes += 1
        for stand in collapse.rickety(state.venue.ground):
            if stand.piece.number not in state.repairs:
                _test_stand(state, event, stand)


def _test_stand(state: MatchState, event: str, stand: Standing) -> None:
    number = stand.piece.number
    name = stand.name
    if number in state.edges:
        name += f" at the {EDGES[state.edges[number]].lower()}"
    limit = collapse.collapses_on(state.shakes, state.snapshot.rules)
    hint = f"The crowd is jumping. It collapses on {limit} or less."
    prompt = Prompt("stand", f"Does the {name} hold?", hint, "home", event, str(number), TWO_D6)
    reply = state.desk.ask(prompt)
    if reply is None:
        return
    if reply.total > limit:
        state.note(reply, f"The {name} holds.")
        return
    state.repairs[number] = collapse.REPAIR
    text = f"The {name} collapses! The repair will cost {gold(collapse.REPAIR)}."
    state.note(reply, text, kind="collapse")

    hint = "That side loses 1 Fan Factor for good."
    reply = state.desk.ask(prompt.but(rule="fallen", title="Whose fans were on it?", hint=hint))
    if reply:
        side = state.side(collapse.whose_fans_fell(reply.total))
        side.fans_lost_to_collapses += 1
        state.note(reply, f"It was full of {side.name} fans: −1 Fan Factor.")
