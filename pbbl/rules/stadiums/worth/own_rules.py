"""The figures of an invented upgrade, worked out from its rules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import TYPE_CHECKING

from pbbl.rules.dice import chances_of
from pbbl.rules.house import outcomes, sentences
from pbbl.rules.house.grammar import IN_A_MATCH
from pbbl.rules.house.outcomes import Facts
from pbbl.rules.house.rule import Effect, HouseRule
from pbbl.rules.season.table import outcome_of
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.worth.figure import Better, Figure

if TYPE_CHECKING:
    from pbbl.rules.stadiums.worth.outlook import Outlook, Sample

_GOLD = ("gold", "building_fund")
_KNOWN_ALL_ALONG = {"fan_factor", "value_gap"}
_TEAMS: dict[Side, str] = {"home": "the home team", "away": "the visiting team"}


def figures(key: str, rule: HouseRule, outlook: "Outlook") -> Iterator[Figure]:
    """Yields what each effect of the rule comes to. `key` names the rule among all others."""
    if not _can_be_counted(rule, outlook):
        yield from _each_time(key, rule, outlook)
        return
    times: dict[tuple[int, Side], float] = defaultdict(float)
    amounts: dict[tuple[int, Side], float] = defaultdict(float)
    for (side, known), often in _occasions(rule, outlook).items():
        for total, chance in _totals(rule).items():
            for number, effect in outcomes.outcomes(rule, dict(known), total).items():
                times[number, side] += often * chance
                amounts[number, side] += often * chance * effect.amount
    for number, side in sorted(each for each, often in times.items() if often):
        effect = rule.then[number]
        own_key = f"{key}.{number}:{side}"
        if effect.kind in _GOLD:
            yield _gold(own_key, rule, effect, side, amounts[number, side], outlook)
            continue
        often = times[number, side]
        yield Figure(
            key=own_key,
            label=f"Times that {_TEAMS[side]} {_does(effect, outlook)}",
            value=outlook.in_a_season(often) if rule.when in IN_A_MATCH else often,
            unit="number",
            better=_better(effect, side),
            side=side,
            is_for_a_season=True,
        )


def _gold(
    key: str, rule: HouseRule, effect: Effect, side: Side, amount: float, outlook: "Outlook"
) -> Figure:
    is_of_a_match = rule.when in IN_A_MATCH
    purse = "Gold" if effect.kind == "gold" else "Building fund"
    label = f"{purse} {'for' if amount > 0 else 'from'} {_TEAMS[side]}"
    if effect.on:
        label += f", by a roll of {sentences.span(*effect.on)}"
    in_a_season = outlook.in_a_season(amount) if is_of_a_match else amount
    return Figure(
        key=key,
        label=f"{label}, on average" + (" in a home match" if is_of_a_match else ""),
        value=abs(amount),
        unit="gold",
        better=_better(effect, side),
        topic="play" if is_of_a_match else "upkeep",
        side=side,
        is_for_a_season=not is_of_a_match,
        income=in_a_season if side == "home" else 0,
    )


def _each_time(key: str, rule: HouseRule, outlook: "Outlook") -> Iterator[Figure]:
    """Yields only the chance of each effect, for a rule that applies as often as play decides."""
    for number, effect in enumerate(rule.then):
        yield Figure(
            key=f"{key}.{number}",
            label=f"Each time that its rule applies, the team {_does(effect, outlook)}",
            value=sum(
                chance for total, chance in _totals(rule).items() if effect.happens_on(total)
            ),
            unit="chance",
            better="either",
            hides_gold=effect.kind in _GOLD and rule.who not in ("opponent", "away"),
        )


def _does(effect: Effect, outlook: "Outlook") -> str:
    return sentences.does(effect, outlook.rules)


def _better(effect: Effect, side: Side) -> Better:
    if effect.kind in ("say", "modify") or (effect.kind in _GOLD and side == "away"):
        return "either"
    is_a_gain = effect.amount > 0 and effect.kind != "misses"
    return "more" if is_a_gain == (side == "home") else "less"


def _totals(rule: HouseRule) -> Mapping[int, float]:
    return chances_of(rule.dice) if rule.dice else {0: 1}


def _can_be_counted(rule: HouseRule, outlook: "Outlook") -> bool:
    """Whether results alone say how often it applies, without the order of play."""
    conditions = rule.conditions
    known = set(_KNOWN_ALL_ALONG if rule.when in IN_A_MATCH else ["fan_factor"])
    if rule.when == "after":
        samples = outlook.circumstances.samples
        known |= {"gate", *set.intersection(*(set(each.home) for each in samples))}
    asks_for_a_half = bool(conditions.half) and rule.when in ("drive", "score")
    is_a_first = conditions.first_meeting is not None or conditions.first_match is not None
    return rule.figures <= known and not (rule.when == "purchase" or asks_for_a_half or is_a_first)


_Occasion = tuple[Side, tuple[tuple[str, int], ...]]


def _occasions(rule: HouseRule, outlook: "Outlook") -> dict[_Occasion, float]:
    """Returns how often in a match the rule applies, for each side and the figures that it reads.

    The visitor, the result, the weather and the gate are taken to be independent.
    """
    given = outlook.circumstances
    if rule.when not in IN_A_MATCH:
        own = {"fan_factor": given.roster.fan_factor}
        is_out = outcomes.rules_out(rule.conditions, Facts(race=given.roster.race_key, figures=own))
        return {} if is_out else {("home", tuple(own.items())): 1}
    found: dict[_Occasion, float] = defaultdict(float)
    skies = rule.conditions.weather or outlook.weather
    in_that_weather = sum(outlook.weather.get(sky, 0) for sky in skies)
    for side in SIDES:
        teams = _teams(rule, outlook, side)
        results = _results(rule, outlook, side)
        gates = _gates(rule, outlook)
        for team, result, gate in product(teams, results, gates):
            known = (*team, *result, *gate)
            if all(dict(known)[name] >= least for name, least in rule.conditions.at_least):
                found[side, known] += teams[team] * results[result] * gates[gate] * in_that_weather
    return found


_Shares = dict[tuple[tuple[str, int], ...], float]  # By the figures that the rule reads.


def _read_by(rule: HouseRule, known: Mapping[str, int]) -> tuple[tuple[str, int], ...]:
    return tuple((name, value) for name, value in known.items() if name in rule.figures)


def _teams(rule: HouseRule, outlook: "Outlook", side: Side) -> _Shares:
    """Returns the share of visitors against whom that side meets the conditions on teams."""
    given = outlook.circumstances
    found: _Shares = defaultdict(float)
    for visitor, ground in zip(given.visitors, given.visitors_grounds, strict=True):
        is_home = side == "home"
        gap = visitor.team_value - given.team_value
        facts = Facts(
            race=given.roster.race_key if is_home else visitor.race,
            figures={
                "fan_factor": given.roster.fan_factor if is_home else visitor.fan_factor,
                "value_gap": max(0, gap if is_home else -gap),
            },
            kind="league",
            opponents_upgrades=frozenset(
                each.upgrade.key for each in (ground if is_home else outlook.ground).pieces
            ),
        )
        if not outcomes.rules_out(rule.conditions, facts):
            found[_read_by(rule, facts.figures)] += 1 / len(given.visitors)
    return found


def _results(rule: HouseRule, outlook: "Outlook", side: Side) -> _Shares:
    """Returns how often a match brings the rule's moment about for that side."""
    samples = outlook.circumstances.samples
    found: _Shares = defaultdict(float)
    for sample in samples:
        own = sample.home if side == "home" else sample.away
        found[_read_by(rule, own)] += _moments(rule, sample, side, outlook) / len(samples)
    return found


def _moments(rule: HouseRule, sample: "Sample", side: Side, outlook: "Outlook") -> int:
    own, theirs = (sample.home, sample.away) if side == "home" else (sample.away, sample.home)
    points = outlook.rules.field_goal_points
    lead = sum(
        (own[figure] - theirs[figure]) * worth
        for figure, worth in (("touchdowns", 1), ("field_goals", points))
    )
    result = outcome_of(lead, 0)
    sides_of = {"owner": "home", "home": "home", "opponent": "away", "away": "away"}
    is_for_it = (
        sides_of.get(rule.who, side) == side
        and {"winner": "win", "loser": "loss"}.get(rule.who, result) == result
        and result in (rule.conditions.result or [result])
    )
    halves = set(rule.conditions.half or (1, 2))
    scores = own["touchdowns"] + own["field_goals"]
    if rule.who != "scorer":
        scores += theirs["touchdowns"] + theirs["field_goals"]
    moments = {
        "before": 1,
        "half": len(halves & {1, 2}),
        "drive": sample.kick_offs,
        "score": scores,
        "after": 1 if 2 in halves else 0,
    }
    return moments[rule.when] if is_for_it else 0


def _gates(rule: HouseRule, outlook: "Outlook") -> _Shares:
    if "gate" not in rule.figures:
        return {(): 1}
    found: _Shares = defaultdict(float)
    for size, chance in outlook.circumstances.crowds.items():
        found[(("gate", min(size, outlook.ground.seats) // 1_000),)] += chance
    return found
