"""One rule, from its table in a pack and back."""

import re
from collections.abc import Callable, Mapping
from typing import TypeVar

from pbbl.rules.house import grammar
from pbbl.rules.house.grammar import HolderKind
from pbbl.rules.house.packs.decoding import BadPack
from pbbl.rules.house.packs.shapes import (
    Table,
    WrittenConditions,
    WrittenEffect,
    WrittenRule,
    WrittenWho,
)
from pbbl.rules.house.rule import Conditions, Effect, HouseRule, Who
from pbbl.rules.words import listed

One = TypeVar("One", str, int)

# Given a kind of entry and the key or name by which a pack calls one, it returns its key here.
KeyOf = Callable[[str, str], str]


def as_tuple(value: One | list[One]) -> tuple[One, ...]:
    """Returns a list, or one value that stands for a list, without repeats."""
    return tuple(dict.fromkeys(value)) if isinstance(value, list) else (value,)


def rule_from(written: WrittenRule, holder: HolderKind, key_of: KeyOf, place: str) -> HouseRule:
    """Returns the rule that the table holds. Whether it can be played is checked later."""
    chooser = written.who if isinstance(written.who, WrittenWho) else written
    effects = written.then if isinstance(written.then, list) else [written.then]
    return HouseRule(
        name=written.name,
        when=written.when,
        who=_who(written, chooser, holder, place),
        places=as_tuple(chooser.places),
        most=chooser.most,
        player=chooser.player or written.player,
        conditions=_conditions(written.conditions or WrittenConditions(), key_of),
        roll=re.sub("^1D", "D", written.roll.upper()),
        shared=written.shared,
        is_paused=written.paused,
        then=tuple(
            _effect(each, key_of, f"{place}, then {number}")
            for number, each in enumerate(effects, start=1)
        ),
    )


def _who(
    written: WrittenRule, chooser: WrittenRule | WrittenWho, holder: HolderKind, place: str
) -> Who:
    if isinstance(written.who, str):
        return written.who
    if chooser.places != []:
        return "places"
    if chooser.most:
        return "most"
    if holder not in grammar.HAS_AN_OWNER:
        raise BadPack(f"{place}: it needs the key “who”, since the {holder} has no owner.")
    return "owner"


def _conditions(written: WrittenConditions, key_of: KeyOf) -> Conditions:
    def keys(kind: str, names: str | list[str]) -> tuple[str, ...]:
        return tuple(key_of(kind, name) for name in as_tuple(names))

    return Conditions(
        result=as_tuple(written.result),
        half=as_tuple(written.half),
        races=keys("race", written.races),
        not_races=keys("race", written.not_races),
        opponent_owns=keys("upgrade", written.opponent_owns),
        opponent_lacks=keys("upgrade", written.opponent_lacks),
        weather=tuple(each.lower().replace(" ", "_") for each in as_tuple(written.weather)),
        first_meeting=written.first_meeting,
        first_match=written.first_match,
        kinds=as_tuple(written.kinds),
        at_least=tuple(written.at_least.items()),
    )


def _effect(written: WrittenEffect, key_of: KeyOf, place: str) -> Effect:
    kinds = [kind for kind in grammar.EFFECTS if getattr(written, kind) is not None]
    if len(kinds) != 1:
        raise BadPack(f"{place}: an item has one effect, and this has {listed(kinds) or 'none'}.")
    [kind] = kinds
    value = getattr(written, kind)
    if (written.by is None) == (kind == "modify"):
        raise BadPack(f"{place}: “modify” and “by” go together.")
    if written.count is not None and kind != "inducement":
        raise BadPack(f"{place}: “count” goes only with “inducement”.")
    if value is False:
        raise BadPack(f"{place}: “{kind}” can only be true.")
    band = (written.on, written.on) if isinstance(written.on, int) else written.on
    effect = Effect(kind, on=band, times=written.times, per=written.per)
    if kind == "modify":
        return effect.but(subject=value, amount=written.by)
    if kind == "inducement":
        count = 1 if written.count is None else written.count
        return effect.but(subject=key_of("inducement", value), amount=count)
    return effect.but(subject=value) if isinstance(value, str) else effect.but(amount=int(value))


def table_of(rule: HouseRule, upgrade_keys: Mapping[str, str]) -> Table:
    """Returns the rule as a pack holds it. `upgrade_keys` has each invention's key in the pack."""
    conditions: Table = {name: getattr(rule.conditions, name) for name in rule.conditions.named}
    for name in {"opponent_owns", "opponent_lacks"} & conditions.keys():
        conditions[name] = [upgrade_keys.get(key, key) for key in conditions[name]]
    if rule.conditions.at_least:
        conditions["at_least"] = dict(rule.conditions.at_least)
    table = {
        "name": rule.name,
        "when": rule.when,
        "who": "" if rule.who in ("places", "most") else rule.who,
        "places": rule.places,
        "most": rule.most,
        "player": rule.player,
        "roll": rule.roll,
        "shared": rule.shared,
        "paused": rule.is_paused,
        "then": [_item(effect) for effect in rule.then],
        "if": conditions,
    }
    return {key: value for key, value in table.items() if value}


def _item(effect: Effect) -> Table:
    item: Table = {"on": effect.on} if effect.on else {}
    if effect.subject:
        item[effect.kind] = effect.subject
    else:
        item[effect.kind] = effect.amount if grammar.EFFECTS[effect.kind].most else True
    if effect.kind == "modify":
        item["by"] = effect.amount
    if effect.kind == "inducement" and effect.amount > 1:
        item["count"] = effect.amount
    if effect.times:
        item["times"] = effect.times
    if effect.per > 1:
        item["per"] = effect.per
    return item
