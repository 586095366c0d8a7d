"""What a rule comes to for one team, given what is known of it and the dice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pbbl.rules.house.grammar import EFFECTS
from pbbl.rules.house.rule import ROLL, Conditions, Effect, HouseRule
from pbbl.rules.money import Item

MOST_FAN_FACTOR = 99


@dataclass(frozen=True, kw_only=True)
class Facts:
    """What is known of one team at a moment. A figure that is missing is not known."""

    race: str
    figures: Mapping[str, int]
    result: str = ""
    half: int = 0
    weather: str = ""
    kind: str = ""
    is_first_meeting: bool = False
    is_first_match: bool = False
    opponents_upgrades: frozenset[str] = field(default_factory=frozenset)


def rules_out(conditions: Conditions, facts: Facts) -> bool:
    """Whether something that is known of the team fails a condition."""
    one_of = (
        (facts.result, conditions.result),
        (facts.half, conditions.half),
        (facts.race, conditions.races),
        (facts.weather, conditions.weather),
        (facts.kind, conditions.kinds),
    )
    owned = facts.opponents_upgrades
    return (
        any(known and wanted and known not in wanted for known, wanted in one_of)
        or facts.race in conditions.not_races
        or bool(conditions.opponent_owns and owned.isdisjoint(conditions.opponent_owns))
        or not owned.isdisjoint(conditions.opponent_lacks)
        or conditions.first_meeting not in (None, facts.is_first_meeting)
        or conditions.first_match not in (None, facts.is_first_match)
        or any(facts.figures.get(figure, least) < least for figure, least in conditions.at_least)
    )


def is_known(rule: HouseRule, facts: Facts) -> bool:
    """Whether the facts hold all that the rule reads."""
    if rule.conditions.weather and not facts.weather:
        return False
    if rule.conditions.half and not facts.half:
        return False
    return rule.figures <= facts.figures.keys()


def outcomes(rule: HouseRule, figures: Mapping[str, int], total: int = 0) -> dict[int, Effect]:
    """Returns the effects that happen on that total, worked out, by their places in the rule."""
    found = {}
    for number, effect in enumerate(rule.then):
        if effect.happens_on(total) and (done := multiplied(effect, times(effect, figures, total))):
            found[number] = done
    return found


def times(effect: Effect, figures: Mapping[str, int], total: int) -> int:
    """Returns how many times over the effect happens."""
    if not effect.times:
        return 1
    return (total if effect.times == ROLL else figures[effect.times]) // effect.per


def multiplied(effect: Effect, count: int) -> Effect | None:
    """Returns the effect that many times over, within its limits, or None for no times."""
    if count <= 0:
        return None
    limits = EFFECTS[effect.kind]
    amount = max(limits.least, min(limits.most, effect.amount * count)) if limits.most else 1
    return Effect(effect.kind, amount, effect.subject)


def paid_in_order(items: Sequence[Item], balance: int) -> list[Item]:
    """Returns one row for each label's gains, then for its charges, which stop at nothing left."""
    gains: Counter[str] = Counter()
    charges: Counter[str] = Counter()
    for item in items:
        (gains if item.amount > 0 else charges)[item.label] += item.amount
    rows = []
    for label, amount in [*gains.items(), *charges.items()]:
        if paid := max(amount, -balance):
            rows.append(Item(label, paid))
            balance += paid
    return rows


def fan_factor_change(steps: Sequence[int], fan_factor: int) -> int:
    """Returns what the steps of several rules come to, for a team with that Fan Factor."""
    return min(sum(steps), max(0, MOST_FAN_FACTOR - fan_factor))
