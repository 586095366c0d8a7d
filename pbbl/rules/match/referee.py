"""From a snapshot and a log to the state of the match. It never raises."""

from collections.abc import Sequence

from pbbl.rules.match.casualties import describe_casualty, names_an_opponent, record_casualty
from pbbl.rules.match.events import (
    FEATS,
    Answer,
    Casualty,
    Deed,
    Event,
    Feat,
    FeatKind,
    FinalWhistle,
    Kicked,
    Play,
    in_order_of_play,
    originals,
)
from pbbl.rules.match.kicks import describe_kick, fault_in, record_kick
from pbbl.rules.match.postgame import after_the_whistle
from pbbl.rules.match.pregame import before_kick_off
from pbbl.rules.match.prompts import Desk
from pbbl.rules.match.scoring import describe_feat, record_feat
from pbbl.rules.match.snapshot import SIDES, Side, Snapshot, other
from pbbl.rules.match.state import Line, MatchState, Problem, SideState
from pbbl.rules.settings import Rules
from pbbl.rules.teams.roster import journeymen_for
from pbbl.rules.teams.skills import as_played


def referee(snapshot: Snapshot, log: Sequence[Event]) -> MatchState:
    standing, struck = in_order_of_play(log)
    home, away = (_line_up(snapshot, side) for side in SIDES)
    state = MatchState(snapshot, snapshot.venue, Desk(standing, originals(log)), home, away)

    before_kick_off(state)
    plays = [event for event in standing if isinstance(event.body, Deed)]
    if plays or not state.due:
        state.phase = "playing"
    for event in plays:
        _record(state, event)
    # Whatever is logged after the whistle was forgotten, not played after it.
    if whistles := [event for event in standing if isinstance(event.body, FinalWhistle)]:
        state.phase = "after"
        state.timeline.append(_line(state, whistles[0]).but(score=(home.score, away.score)))
        after_the_whistle(state)

    state.struck = [_line(state, event) for event in struck]
    state.void = [
        _line(state, event)
        for event in standing
        if isinstance(event.body, Answer) and event.id not in state.desk.heard
    ]
    return state


def feats_in_play(rules: Rules) -> dict[FeatKind, str]:
    return {kind: name for kind, name in FEATS.items() if rules.kicking or kind != "field_goal"}


def objection_to(state: MatchState, play: Play) -> str:
    """Why this cannot be logged now, or nothing."""
    if state.phase == "before":
        return f"The match cannot kick off yet. First: {state.due[0].title}."
    if isinstance(play, FinalWhistle):
        return "The final whistle has gone already." if state.phase == "after" else ""
    return _impossible(state, play)


def _impossible(state: MatchState, play: Deed) -> str:
    """Why this could not have happened at any point of the match, or nothing."""
    for side, player in _named_in(play):
        if player not in state.side(side).players:
            return f"That player is not in this match for {state.side(side).name}."
    if isinstance(play, Casualty):
        is_nameless = play.cause == "block" and play.by is None
        return "Say who threw the block: he earns the points." if is_nameless else ""
    if not state.snapshot.rules.kicking and (isinstance(play, Kicked) or play.kind == "field_goal"):
        return "This match is played without the kicking rules."
    return fault_in(play) if isinstance(play, Kicked) else ""


def _named_in(play: Deed) -> list[tuple[Side, str]]:
    named = [(play.side, play.player)]
    if isinstance(play, Casualty) and play.by and names_an_opponent(play.cause):
        named.append((other(play.side), play.by))
    return named


def _line_up(snapshot: Snapshot, side: Side) -> SideState:
    team = snapshot.team(side)
    journeymen = journeymen_for(team.roster, id_prefix=f"{snapshot.id}-{side}")
    players = (as_played(player, snapshot.rules) for player in team.roster.fit + journeymen)
    return SideState(team.name, {player.id: player for player in players})


def _record(state: MatchState, event: Event) -> None:
    play = event.body
    assert isinstance(play, Deed)
    if reason := _impossible(state, play):
        state.problems.append(Problem(event.id, reason))
        state.timeline.append(_line(state, event))
        return
    # Only the subject is checked: two players can take each other out in one block.
    side = state.side(play.side)
    if play.player in side.out:
        text = f"{_line(state, event).text} But he was already a casualty: undo one of the two."
        state.problems.append(Problem(event.id, text))
    if isinstance(play, Feat):
        record_feat(state, event.id, play)
    elif isinstance(play, Kicked):
        record_kick(state, event.id, play)
    else:
        record_casualty(state, event.id, play)


def _line(state: MatchState, event: Event) -> Line:
    match event.body:
        case Feat() as feat:
            return Line(event.id, feat.kind, describe_feat(state, feat), feat.side)
        case Casualty() as casualty:
            return Line(event.id, "casualty", describe_casualty(state, casualty), casualty.side)
        case Kicked() as kicked:
            return Line(event.id, "kick", describe_kick(state, kicked), kicked.side)
        case Answer() as answer:
            return Line(event.id, "answer", answer.title, dice=str(answer.roll or ""))
        case _:
            return Line(event.id, "final_whistle", "The final whistle.")
