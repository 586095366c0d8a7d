"""Why a rule cannot be played, and why one that can might never apply."""

import unicodedata
from collections.abc import Collection, Iterator

from pbbl.rules.dice import TWO_D6
from pbbl.rules.house import grammar
from pbbl.rules.house.grammar import HolderKind
from pbbl.rules.house.rule import ROLL, Conditions, Effect, HouseRule
from pbbl.rules.money import gold
from pbbl.rules.settings import MOST_GOLD, Rules
from pbbl.rules.stadiums.weather import core_weather
from pbbl.rules.weather_names import NAMES
from pbbl.rules.words import capitalised, either

_HOLDERS: dict[HolderKind, str] = {
    "upgrade": "an upgrade",
    "inducement": "an inducement",
    "trophy": "a trophy",
    "competition": "a competition",
    "league": "the league",
}


def fault_in(rule: HouseRule, holder: HolderKind, rules: Rules) -> str:
    """Returns why that holder cannot have the rule in this league, or "" if it can."""
    return next(_faults(rule, holder, rules), "")


def fault_in_text(text: str, what: str, *, longest: int, is_needed: bool = True) -> str:
    """Returns why that is not fit to be stored as one line of text, or "" if it is."""
    if is_needed and not text.strip():
        return f"{what} is empty."
    if len(text) > longest:
        return f"{what} has {len(text)} characters, and can have {longest}."
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in text):
        return f"{what} has a line break or a control character in it."
    return ""


def _faults(rule: HouseRule, holder: HolderKind, rules: Rules) -> Iterator[str]:
    """Yields the faults in an order in which each check can rely on those before it."""
    if fault := fault_in_text(rule.name, "The name", longest=grammar.LONGEST_NAME, is_needed=False):
        yield fault
    yield from _unless_among("when", rule.when, grammar.MOMENTS_OF[holder], _HOLDERS[holder])
    here = f"a rule of {_HOLDERS[holder]} at “{rule.when}”"
    yield from _unless_among("who", rule.who, grammar.who_at(rule.when, holder), here)
    yield from _in_who(rule)
    dice = rule.dice
    if rule.roll and not (
        dice and len(dice.sides) <= grammar.MOST_DICE and 2 <= dice.sides[0] <= grammar.MOST_SIDES
    ):
        yield (
            f"“{rule.roll[:20]}” is not a roll. Write one like D3 or 2D6: up to "
            f"{grammar.MOST_DICE} dice, of 2 to {grammar.MOST_SIDES} sides."
        )
    if rule.shared and not dice:
        yield "It has no roll to share."
    yield from _in_conditions(rule.conditions, rule, rules)
    if not 1 <= len(rule.then) <= grammar.MOST_EFFECTS:
        yield f"A rule does from 1 to {grammar.MOST_EFFECTS} things, not {len(rule.then)}."
    for number, effect in enumerate(rule.then, start=1):
        for fault in _in_effect(effect, rule, holder, rules):
            yield f"Effect {number}: {fault}" if len(rule.then) > 1 else fault


def _unless_among(
    what: str, value: object, allowed: Collection[object], where: str
) -> Iterator[str]:
    if value not in allowed:
        choices = either([str(each) for each in allowed])
        yield f"For {where}, {what} cannot be “{str(value)[:40]}”. It can be {choices}."


def _in_who(rule: HouseRule) -> Iterator[str]:
    if (rule.who == "places") != bool(rule.places):
        yield "Say which places it is for." if rule.who == "places" else "It has places and who."
    if any(not 1 <= abs(place) <= grammar.MOST_PLACES for place in rule.places):
        yield f"A place is from 1 to {grammar.MOST_PLACES}, or from −1 for last."
    if rule.who == "most":
        figures = [key for key, each in grammar.FIGURES.items() if each.of_a_player]
        leader = "a player" if rule.player else "a team"
        yield from _unless_among(
            "most", rule.most, figures if rule.player else grammar.FIGURES, leader
        )
    elif rule.most or rule.player:
        yield "Only a rule for whoever has the most of something can have most or player."


def _in_conditions(conditions: Conditions, rule: HouseRule, rules: Rules) -> Iterator[str]:
    for name in conditions.named:
        if name not in grammar.conditions_at(rule.when):
            yield f"The condition “{name}” is not known at “{rule.when}”."
    fixed: dict[str, Collection[object]] = {
        "result": grammar.RESULTS,
        "half": grammar.HALF_NAMES,
        "weather": NAMES,
        "kinds": grammar.MATCH_KINDS,
    }
    for name, allowed in fixed.items():
        for value in getattr(conditions, name):
            yield from _unless_among(name, value, allowed, "a condition")
    for race in (*conditions.races, *conditions.not_races):
        if race not in rules.races:
            yield f"This league has no race “{race[:40]}”."
    for upgrade in (*conditions.opponent_owns, *conditions.opponent_lacks):
        if upgrade not in rules.catalogue:
            yield f"This league has no upgrade “{upgrade[:40]}”."
    for figure, least in conditions.at_least:
        yield from _unless_among(
            "a figure", figure, grammar.figures_at(rule.when), f"“{rule.when}”"
        )
        if not 1 <= least <= MOST_GOLD:
            yield f"The least of {figure} is from 1 to {MOST_GOLD:,}."


def _in_effect(effect: Effect, rule: HouseRule, holder: HolderKind, rules: Rules) -> Iterator[str]:
    moment = f"“{rule.when}”"
    yield from _unless_among("an effect", effect.kind, grammar.effects_at(rule.when), moment)
    limits = grammar.EFFECTS[effect.kind]
    if limits.most and not (effect.amount and limits.least <= effect.amount <= limits.most):
        show = gold if limits.is_gold else str
        yield f"The amount is from {show(limits.least)} to {show(limits.most)}, and is not 0."
    if effect.kind == "modify":
        yield from _unless_among("the roll", effect.subject, grammar.rolls_at(rule.when), moment)
    elif effect.kind == "inducement" and effect.subject not in gifts_of(holder, rules):
        yield f"It cannot give an inducement “{effect.subject[:40]}”."
    elif effect.kind in ("say", "trophy"):
        is_said = effect.kind == "say"
        what = "The reminder" if is_said else "The trophy's name"
        longest = grammar.LONGEST_SAYING if is_said else grammar.LONGEST_NAME
        yield from filter(None, [fault_in_text(effect.subject, what, longest=longest)])
    yield from _in_the_dice(effect, rule)
    if effect.times not in ("", ROLL):
        yield from _unless_among(
            "times", effect.times, [ROLL, *grammar.figures_at(rule.when)], moment
        )
    if effect.times and not limits.most:
        yield f"“{effect.kind}” cannot be multiplied."
    if not 1 <= effect.per <= MOST_GOLD or (effect.per > 1 and not effect.times):
        yield "“Per” is a number from 1 up, and needs something to divide."


def _in_the_dice(effect: Effect, rule: HouseRule) -> Iterator[str]:
    dice = rule.dice
    if dice is None:
        if effect.on or effect.times == ROLL:
            yield "It depends on a roll, and the rule has none."
    elif effect.on:
        low, high = effect.on
        if low not in dice.totals or high not in dice.totals:
            yield f"{low}–{high} is off the dice: {dice} gives {dice.span}."
        if low > high:
            yield f"{low}–{high} runs backwards."


def gifts_of(holder: HolderKind, rules: Rules) -> dict[str, str]:
    """Returns the name of each inducement that the holder's rules can give, by its key.

    An inducement gives only core ones, so that no rule sets off another.
    """
    return {
        key: listing.name
        for key, listing in rules.inducements.items()
        if listing.is_hired_by_the_number and (listing.is_core or holder != "inducement")
    }


def warnings(rule: HouseRule, holder: HolderKind, rules: Rules) -> list[str]:
    """Returns a sentence for each reason why the rule, or a part of it, can never apply."""
    found = [f"It can never apply: {reason}." for reason in _never(rule, holder, rules)]
    for effect in rule.then:
        if reason := _of_no_use(effect, rule, holder, rules):
            found.append(
                f"“{capitalised(grammar.EFFECTS[effect.kind].label)}” does nothing: {reason}."
            )
    return list(dict.fromkeys(found))


def _never(rule: HouseRule, holder: HolderKind, rules: Rules) -> Iterator[str]:
    wanted = rule.conditions
    result = {"winner": "win", "loser": "loss"}.get(rule.who)
    if holder == "upgrade" and not rules.stadiums:
        yield "this league plays without the stadium rules"
    if result and wanted.result and result not in wanted.result:
        yield f"the {rule.who} cannot have that result"
    if set(wanted.races or rules.races) <= set(wanted.not_races):
        yield "it leaves out every race that it is for"
    if wanted.opponent_owns and set(wanted.opponent_owns) <= set(wanted.opponent_lacks):
        yield "the opponent cannot both own that and lack it"
    if wanted.opponent_owns and not rules.stadiums:
        yield "nobody owns an upgrade without the stadium rules"
    if wanted.first_match and wanted.first_meeting is False:
        yield "a team in its first match has met nobody"
    if wanted.half == (3,) and rule.when == "half":
        yield "overtime does not count as the start of a half"
    if wanted.half == (1,) and rule.when == "after":
        yield "by the final whistle the first half is over"
    if wanted.kinds == ("playoff",) and wanted.result == ("draw",):
        yield "a play-off is never drawn"
    if wanted.kinds == ("friendly",) and holder == "competition":
        yield "a friendly is no part of a competition"
    core = {core_weather(total, rules) for total in TWO_D6.totals}
    if wanted.weather and not rules.stadiums and core.isdisjoint(wanted.weather):
        yield "that weather comes only with the stadium rules"
    if "field_goals" in rule.figures and not rules.kicking:
        yield "this league plays without field goals"


def _of_no_use(effect: Effect, rule: HouseRule, holder: HolderKind, rules: Rules) -> str:
    what = effect.subject if effect.kind == "modify" else effect.kind
    is_played = {
        "building_fund": rules.stadiums,
        "cards": rules.stadiums and rules.cards,
        "argue": rules.stadiums and rules.argue_the_call,
        "collapse": rules.stadiums,
        "upkeep": rules.stadiums,
        "kick": rules.kicking,
    }
    if not is_played.get(what, True):
        return "this league's settings leave that out"
    if what == "points" and "league" not in (rule.conditions.kinds or ["league"]):
        return "only a league match has points"
    if what == "petty" and holder == "inducement":
        return "it comes after the inducements are hired"
    if effect.times == ROLL and rule.dice:
        highest = effect.on[1] if effect.on else rule.dice.totals[-1]
        if effect.per > highest:
            return f"the roll never reaches {effect.per}"
    return ""
