"""The exact chances of a rule's outcomes, and the gold that it pays on average."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING

from pbbl.rules.dice import ways_to_roll
from pbbl.rules.house import outcomes, sentences
from pbbl.rules.house.rule import ROLL, Effect, HouseRule
from pbbl.rules.money import gold
from pbbl.rules.values import Value

if TYPE_CHECKING:
    from pbbl.rules.settings import Rules

_TIMES_A_MATCH = {"before": 1, "half": 2, "after": 1}


class Chance(Value):
    """A run of totals that all do the same, and how likely it is."""

    totals: str
    chance: Fraction
    text: str


def chances(rule: HouseRule, rules: Rules) -> list[Chance]:
    """Returns each thing that the rule's roll can come to, or [] if it has no roll."""
    if not rule.dice:
        return []
    likelihood = _likelihood(rule)
    found = []
    for effects, run in groupby(likelihood, key=lambda total: _effects_on(rule, total)):
        totals = list(run)
        found.append(
            Chance(
                totals=sentences.span(totals[0], totals[-1]),
                chance=sum((likelihood[total] for total in totals), Fraction(0)),
                text=sentences.on_its_own([sentences.does(each, rules) for each in effects]),
            )
        )
    return found


def _likelihood(rule: HouseRule) -> dict[int, Fraction]:
    ways = ways_to_roll(rule.dice) if rule.dice else {0: 1}
    return {total: Fraction(ways[total], sum(ways.values())) for total in sorted(ways)}


def _effects_on(rule: HouseRule, total: int) -> list[Effect]:
    """Returns the effects of that total. One that depends on a figure is left as it is written."""
    found = []
    for effect in (each for each in rule.then if each.happens_on(total)):
        if effect.times not in ("", ROLL):
            found.append(effect)
        elif done := outcomes.multiplied(effect, outcomes.times(effect, {}, total)):
            found.append(done)
    return found


def average_gold(rule: HouseRule) -> dict[str, Fraction]:
    """Returns the gold that it adds to a treasury on average, each time that it applies.

    What is fixed is under "". What depends on a figure is under words such as " for each kill".
    """
    found: dict[str, Fraction] = {}
    for total, chance in _likelihood(rule).items():
        for effect in (each for each in _effects_on(rule, total) if each.kind == "gold"):
            unit = sentences.for_each(effect)
            found[unit] = found.get(unit, Fraction(0)) + chance * effect.amount
    return found


def average_in_words(rule: HouseRule) -> str:
    """Returns `average_gold` as a sentence, or "" for a rule that moves no gold."""
    parts = [f"{gold(round(amount))}{unit}" for unit, amount in average_gold(rule).items()]
    return f"On average, each time that it applies: {', and '.join(parts)}." if parts else ""


def expected_at_home(own_rules: Sequence[HouseRule]) -> str:
    """Returns what an upgrade's rules pay its owner in a home match, or "" if that varies."""
    total = Fraction(0)
    for rule in own_rules:
        average = average_gold(rule)
        is_elsewhere = rule.who in ("opponent", "away") or rule.when in ("purchase", "close")
        if not average or rule.is_paused or is_elsewhere:
            continue
        is_certain = rule.who in ("owner", "home", "both") and not rule.conditions.named
        if not (is_certain and rule.when in _TIMES_A_MATCH and average.keys() == {""}):
            return ""
        total += average[""] * _TIMES_A_MATCH[rule.when]
    return f"Expect {gold(round(total))} a home match." if total else ""
