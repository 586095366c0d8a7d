"""What a rule can know of a team in a match, and which teams it is for."""

from pbbl.rules.house.outcomes import Facts
from pbbl.rules.house.rule import HouseRule, When
from pbbl.rules.match.plays.casualty import kills_by
from pbbl.rules.match.state import MatchState
from pbbl.rules.sides import SIDES, Side, other

DEEDS_BY_FIGURE = {
    "touchdowns": "touchdown",
    "field_goals": "field_goal",
    "casualties": "casualty",
    "completions": "completion",
    "interceptions": "interception",
}


def facts_at(match: MatchState, moment: object, when: When) -> dict[Side, Facts]:
    """Returns both teams' facts as that moment found them, before any rule of it acted."""
    if moment not in match.facts:
        match.facts[moment] = {side: _facts(match, side, when) for side in SIDES}
    return match.facts[moment]


def _facts(match: MatchState, side: Side, when: When) -> Facts:
    snapshot = match.snapshot
    roster = snapshot.team(side).roster
    figures = {"fan_factor": roster.fan_factor, "value_gap": match.value_gap(side)}
    if when != "before":
        figures |= _so_far(match, side)
    opponents_ground = match.venue.own(other(side))
    return Facts(
        race=roster.race_key,
        figures=figures,
        result=match.outcome(side) if when == "after" else "",
        half=max(match.half, 2) if match.is_on_paper else match.half,
        weather=match.weather,
        kind=snapshot.kind,
        is_first_meeting=snapshot.is_first_meeting,
        is_first_match=not roster.has_played,
        opponents_upgrades=frozenset(each.upgrade.key for each in opponents_ground.pieces),
    )


def _so_far(match: MatchState, side: Side) -> dict[str, int]:
    team = match.side(side)
    figures = {figure: team.total(deed) for figure, deed in DEEDS_BY_FIGURE.items()}
    figures["kills"] = kills_by(match, side)
    figures["deaths"] = len(team.dead)
    if match.gate:
        figures["gate"] = match.gate.admitted // 1_000
        if match.gate.is_by_side:
            figures["fame"] = match.fame(side)
    return figures


def sides_for(
    rule: HouseRule, match: MatchState, *, owner: Side | None, scorer: Side | None = None
) -> list[Side]:
    """Returns the sides that the rule is for, before its conditions."""
    match rule.who:
        case "owner":
            return [owner] if owner else []
        case "opponent":
            return [other(owner)] if owner else []
        case "home" | "away":
            return [] if match.snapshot.neutral else [rule.who]
        case "winner" | "loser":
            wanted = "win" if rule.who == "winner" else "loss"
            return [side for side in SIDES if match.outcome(side) == wanted]
        case "scorer":
            return [scorer] if scorer else []
    return list(SIDES)
