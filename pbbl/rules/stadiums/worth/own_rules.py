"""The figures of an invented upgrade, worked out from its rules."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from math import prod
from typing import TYPE_CHECKING

from pbbl.rules.dice import chances_of
from pbbl.rules.house import outcomes, sentences
from pbbl.rules.house.grammar import IN_A_MATCH
from pbbl.rules.house.outcomes import Facts
from pbbl.rules.house.rule import ROLL, Conditions, Effect, HouseRule
from pbbl.rules.season.table import outcome_of
from pbbl.rules.sides import SIDES, Side
from pbbl.rules.stadiums.worth.figure import Better, Figure

if TYPE_CHECKING:
    from pbbl.rules.stadiums.worth.outlook import Outlook, Sample

_GOLD = ("gold", "building_fund")
_KNOWN_ALL_ALONG = {"fan_factor", "value_gap"}
_TEAMS: dict[Side, str] = {"home": "the home team", "away": "the visiting team"}
# These change the takings or the bills by way of something else.
_KINDS_THAT_LEAD_TO_GOLD = ("fans", "fame", "fan_factor")
_ROLLS_THAT_LEAD_TO_GOLD = ("winnings", "upkeep", "collapse")

_Known = tuple[tuple[str, int], ...]  # The figures that a rule reads.
_Shares = dict[_Known, float]


def figures(key: str, rule: HouseRule, outlook: "Outlook") -> list[Figure]:
    """Returns what each effect of the rule comes to. `key` names the rule among all others."""
    conditions = rule.conditions
    asks_what_is_owned = conditions.opponent_owns or conditions.opponent_lacks
    # All that it can read of the ground, since the shop asks again for every upgrade on sale.
    inputs = (
        key,
        outlook.ground.seats if "gate" in rule.figures else None,
        tuple(outlook.weather.get(sky) for sky in conditions.weather),
        tuple(each.upgrade.key for each in outlook.ground.pieces if asks_what_is_owned),
    )
    counted = outlook.circumstances.counted_rules
    if inputs not in counted:
        found = list(_counted(key, rule, outlook)) if _can_be_counted(rule, outlook) else []
        if not found and _can_ever_apply(rule, outlook):
            found = list(_each_time(key, rule, outlook))
        counted[inputs] = found
    return counted[inputs]


def _counted(key: str, rule: HouseRule, outlook: "Outlook") -> Iterator[Figure]:
    for side in SIDES:
        influences = _influences(rule, outlook, side)
        for number, effect in enumerate(rule.then):
            often, amount = _expected(effect, rule, influences)
            if not often:
                continue
            own_key = f"{key}.{number}:{side}"
            if effect.kind in _GOLD:
                yield _gold(own_key, rule, effect, side, amount, outlook)
                continue
            yield Figure(
                key=own_key,
                label=f"Times that {_TEAMS[side]} {_does(effect, outlook)}",
                value=outlook.in_a_season(often) if rule.when in IN_A_MATCH else often,
                unit="number",
                better=_better(effect, side),
                side=side,
                is_for_a_season=rule.when != "purchase",
                hides_gold=_leads_to_gold(effect),
            )


def _expected(effect: Effect, rule: HouseRule, influences: list[_Shares]) -> tuple[float, float]:
    """Returns how often the effect happens at the rule's moments, and its amount in all."""
    applies = prod(sum(shares.values()) for shares in influences)
    if not applies:
        return 0, 0
    multipliers: dict[int, float] = defaultdict(float)
    totals = {total: c for total, c in _totals(rule).items() if effect.happens_on(total)}
    if effect.times in ("", ROLL):
        for total, chance in totals.items():
            multipliers[outcomes.times(effect, {}, total)] += chance
    else:
        shares = next(each for each in influences if effect.times in dict(next(iter(each))))
        weight = sum(totals.values()) / sum(shares.values())
        for known, share in shares.items():
            multipliers[outcomes.times(effect, dict(known), 0)] += share * weight
    happenings = [(outcomes.multiplied(effect, n), chance) for n, chance in multipliers.items()]
    often = sum(chance for done, chance in happenings if done)
    amount = sum(chance * done.amount for done, chance in happenings if done)
    return applies * often, applies * amount


def _leads_to_gold(effect: Effect) -> bool:
    is_such_a_roll = effect.kind == "modify" and effect.subject in _ROLLS_THAT_LEAD_TO_GOLD
    return is_such_a_roll or effect.kind in _KINDS_THAT_LEAD_TO_GOLD


def _gold(
    key: str, rule: HouseRule, effect: Effect, side: Side, amount: float, outlook: "Outlook"
) -> Figure:
    purse = "Gold" if effect.kind == "gold" else "Building fund"
    label = f"{purse} {'for' if amount > 0 else 'from'} {_TEAMS[side]}"
    if effect.on:
        label += f", by a roll of {sentences.span(*effect.on)}"
    own = amount if side == "home" else 0
    figure = Figure(
        key=key,
        label=f"{label}, on average",
        value=abs(amount),
        unit="gold",
        better=_better(effect, side),
        topic="upkeep",
        side=side,
    )
    if rule.when == "purchase":
        return figure.but(label=f"{figure.label}, when it is first bought", windfall=own)
    if rule.when == "close":
        return figure.but(is_for_a_season=True, income=own)
    return figure.but(
        label=f"{figure.label} in a home match", topic="play", income=outlook.in_a_season(own)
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
            hides_gold=effect.kind in _GOLD or _leads_to_gold(effect),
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
    return rule.figures <= known and not (asks_for_a_half or is_a_first)


def _can_ever_apply(rule: HouseRule, outlook: "Outlook") -> bool:
    """Whether it could apply in some match. Only a rule for an owner of another race cannot."""
    is_for_the_owner = rule.who in ("owner", "home")
    races = Conditions(races=rule.conditions.races, not_races=rule.conditions.not_races)
    owner = Facts(race=outlook.circumstances.roster.race_key, figures={})
    return not (is_for_the_owner and outcomes.rules_out(races, owner))


def _influences(rule: HouseRule, outlook: "Outlook", side: Side) -> list[_Shares]:
    """Returns the shares of visitors, results, gates and weathers that bring the rule about.

    The four are taken to be independent, so their sums multiply to how often it applies.
    """
    given = outlook.circumstances
    if rule.when not in IN_A_MATCH:
        own = {"fan_factor": given.roster.fan_factor}
        is_out = outcomes.rules_out(rule.conditions, Facts(race=given.roster.race_key, figures=own))
        return [{} if is_out or side == "away" else {tuple(own.items()): 1}]
    skies = rule.conditions.weather or outlook.weather
    in_that_weather: _Shares = {(): sum(outlook.weather.get(sky, 0) for sky in skies)}
    every = (_teams(rule, outlook, side), _results(rule, outlook, side), _gates(rule, outlook))
    return [in_that_weather, *(_enough(shares, rule.conditions) for shares in every)]


def _enough(shares: _Shares, conditions: Conditions) -> _Shares:
    least = dict(conditions.at_least)
    return {
        known: share
        for known, share in shares.items()
        if share and all(value >= least.get(name, 0) for name, value in known)
    }


def _read_by(rule: HouseRule, known: Mapping[str, int]) -> _Known:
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
