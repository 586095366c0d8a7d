"""A rule in plain English."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from pbbl.rules.house import grammar
from pbbl.rules.house.rule import ROLL, Conditions, Effect, HouseRule
from pbbl.rules.money import gold
from pbbl.rules.weather_names import NAMES
from pbbl.rules.words import capitalised, counted, either, listed, ordinal, signed

if TYPE_CHECKING:
    from pbbl.rules.settings import Rules

_HOW_LONG = {"half": " for that half", "drive": " for that drive", "score": " for the next drive"}
_ON_PLAY = ("inducement", "rerolls", "fame", "modify")


def sentence(rule: HouseRule, rules: Rules) -> str:
    """Returns the whole rule, such as "After a match, the winner gains 10k."."""
    subject = _who(rule)
    if conditions := listed(list(_conditions(rule.conditions, rules))):
        subject += f", if {conditions},"
    opening = f"{grammar.WHEN[rule.when]}, {subject}"
    if not rule.roll:
        return _ended(f"{opening} {_all_of(rule, list(rule.then), rules)}")
    dice = rule.roll if rule.roll[0].isdigit() else f"a {rule.roll}"
    opening += f" shares one roll of {dice}" if rule.shared else f" rolls {dice}"
    if always := [effect for effect in rule.then if effect.on is None]:
        opening += f" and {_all_of(rule, always, rules)}"
    return " ".join([_ended(opening), *_bands(rule, rules)])


def _ended(text: str) -> str:
    return text if text.endswith((".”", "!”", "?”")) else f"{text}."


def _bands(rule: HouseRule, rules: Rules) -> Iterator[str]:
    banded = sorted((each for each in rule.then if each.on), key=lambda each: each.on or (0, 0))
    for band, effects in groupby(banded, key=lambda each: each.on or (0, 0)):
        yield _ended(f"On {span(*band)}, the team {_all_of(rule, list(effects), rules)}")


def span(low: int, high: int) -> str:
    """Returns a run of totals as "9–12", or as "6" if it is one."""
    return str(low) if low == high else f"{low}–{high}"


def _all_of(rule: HouseRule, effects: list[Effect], rules: Rules) -> str:
    phrases = []
    for effect in effects:
        phrase = does(effect, rules, player="that player" if rule.player else "")
        if effect.kind in _ON_PLAY:
            phrase += _HOW_LONG.get(rule.when, "")
        phrases.append(phrase)
    return listed(phrases)


def _who(rule: HouseRule) -> str:
    if rule.who == "places":
        return f"the team in {either([place_name(each) for each in rule.places])} place"
    if rule.who == "most":
        leader = "the team of the player" if rule.player else "the team"
        return f"{leader} with the most {grammar.FIGURES[rule.most].many}"
    return grammar.WHO[rule.who]


def place_name(place: int) -> str:
    """Returns a place as "1st" or, counted from the bottom, as "last" or "2nd last"."""
    if place < 0:
        return "last" if place == -1 else f"{place_name(-place)} last"
    return ordinal(place)


def _conditions(conditions: Conditions, rules: Rules) -> Iterator[str]:
    def races(keys: tuple[str, ...]) -> str:
        return either([str(rules.races.get(key, key)) for key in keys])

    def upgrades(keys: tuple[str, ...]) -> str:
        return either([str(rules.catalogue.get(key, key)) for key in keys])

    if conditions.result:
        yield f"it {either([grammar.RESULTS[each] for each in conditions.result])}"
    if conditions.races:
        yield f"its race is {races(conditions.races)}"
    if conditions.not_races:
        yield f"its race is not {races(conditions.not_races)}"
    for figure, least in conditions.at_least:
        yield f"it has at least {quantity(figure, least)}"
    if conditions.opponent_owns:
        yield f"its opponent owns {upgrades(conditions.opponent_owns)}"
    if conditions.opponent_lacks:
        yield f"its opponent does not own {upgrades(conditions.opponent_lacks)}"
    if conditions.first_match is not None:
        yield f"this is {'' if conditions.first_match else 'not '}its first match"
    if conditions.first_meeting is not None:
        yield f"the two have {'not yet ' if conditions.first_meeting else ''}met this season"
    if conditions.kinds:
        yield f"this is {either([grammar.MATCH_KINDS[each] for each in conditions.kinds])}"
    if conditions.half:
        yield f"this is {either([grammar.HALF_NAMES[each] for each in conditions.half])}"
    if conditions.weather:
        yield f"the weather is {either([NAMES[each] for each in conditions.weather])}"


def quantity(figure: str, count: int) -> str:
    """Returns so much of a figure, such as "3 touchdowns"."""
    if figure == grammar.IN_GOLD:
        return f"{gold(count)} less in team value"
    if figure == "gate":
        return f"{count * 1_000:,} fans at the gate"
    return counted(count, grammar.FIGURES[figure].one, grammar.FIGURES[figure].many)


def for_each(effect: Effect) -> str:
    """Returns how an effect is multiplied, such as " for each pip", or ""."""
    if not effect.times:
        return ""
    if effect.times == ROLL:
        return " for each pip" if effect.per == 1 else f" for each {effect.per} pips"
    if effect.times == grammar.IN_GOLD:
        return f" for each full {gold(effect.per)} that it is behind in team value"
    return f" for each {quantity(effect.times, effect.per).removeprefix('1 ')}"


def does(effect: Effect, rules: Rules, *, player: str = "") -> str:
    """Returns what a team does by the effect, such as "gains 10k". It may be for one `player`."""
    size = abs(effect.amount)
    gains = "gains" if effect.amount > 0 else "loses"
    more = "more" if effect.amount > 0 else "fewer"
    match effect.kind:
        case "gold":
            words = f"{'gains' if effect.amount > 0 else 'pays'} {gold(size)}"
        case "building_fund":
            words = f"{gains} {gold(size)} of building fund"
        case "petty":
            words = f"gets {gold(size)} to spend on inducements"
        case "inducement":
            name = rules.inducements.get(effect.subject, effect.subject)
            words = f"gets {name} free" if size == 1 else f"gets {name} × {size} free"
        case "rerolls":
            words = f"{gains} {counted(size, 're-roll')}"
        case "cards":
            words = f"draws {counted(size, f'{more} card')}"
        case "fame":
            words = f"{gains} {size} FAME"
        case "fans":
            words = f"brings {size * 1_000:,} {more} fans"
        case "fan_factor":
            words = f"{gains} {size} Fan Factor"
        case "points":
            words = f"{gains} {counted(size, 'league point')}"
        case "spp":
            words = f"gives {player or 'a random player'} {size} SPP"
        case "mvps":
            words = f"gets {counted(size, 'extra MVP')}"
        case "heal":
            words = "has everyone fit for the next game"
        case "unharmed":
            words = "takes no lasting harm"
        case "misses":
            words = f"has {player or counted(size, 'random player')} miss the next game"
        case "modify":
            words = f"has {signed(effect.amount)} on {grammar.ROLLS[effect.subject]}"
        case "trophy":
            words = f"wins the trophy “{effect.subject}”{f' for {player}' if player else ''}"
        case "say":
            words = f"is told “{effect.subject}”"
    return words + for_each(effect)


def what_happened(label: str, team: str, phrases: list[str]) -> str:
    """Returns a line for a timeline or a log. Each phrase is one that `does` gave."""
    if not phrases:
        return f"{label}: nothing for {team}."
    return _ended(f"{label}, for {team}: the team {listed(phrases)}")


def on_its_own(phrases: list[str]) -> str:
    """Returns those phrases as a sentence with no subject, such as "Gains 10k."."""
    return _ended(capitalised(listed(phrases) or "nothing"))


def described(words: str, own_rules: tuple[HouseRule, ...], rules: Rules) -> str:
    """Returns a holder's own words, and then each of its rules that is not paused."""
    in_force = (sentence(rule, rules) for rule in own_rules if not rule.is_paused)
    return " ".join(filter(None, [words, *in_force]))
