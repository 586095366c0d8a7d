"""Putting a race, a star, an inducement, a skill, a trophy or an upgrade into a league's rules."""

import re
from collections.abc import Collection, Mapping
from itertools import chain, count
from typing import Any, Literal

from pbbl.rules.hirelings import LISTINGS, STARS, Listing, Star
from pbbl.rules.house.rule import Trophy
from pbbl.rules.races import RACES, Race
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.teams.skills import every_skill
from pbbl.rules.words import LONGEST_KEY, key_from

EntryKind = Literal["race", "star", "inducement", "skill", "trophy", "upgrade"]
Entry = Race | Star | Listing | OwnSkill | Trophy | Invention

_FIELDS: dict[EntryKind, str] = {
    "race": "own_races",
    "star": "own_stars",
    "inducement": "own_inducements",
    "skill": "own_skills",
    "trophy": "trophies",
    "upgrade": "inventions",
}


def core_entries(kind: EntryKind, rules: Rules) -> Mapping[str, Any]:
    """Returns the entries of that kind that every league starts with, by key."""
    if kind == "skill":
        return every_skill(rules.but(own_skills=()))
    core: dict[str, Mapping[str, Entry]] = {"race": RACES, "star": STARS, "inducement": LISTINGS}
    return core.get(kind, {})


def own_entries(kind: EntryKind, rules: Rules) -> dict[str, Any]:
    """Returns the entries of that kind that the league has added or changed, by key."""
    return {entry.key: entry for entry in getattr(rules, _FIELDS[kind])}


def entries(kind: EntryKind, rules: Rules) -> dict[str, Any]:
    """Returns every entry of that kind as the league has it, by key."""
    return {**core_entries(kind, rules), **own_entries(kind, rules)}


def with_entry(rules: Rules, kind: EntryKind, entry: Entry) -> Rules:
    """Returns the rules with that entry, in place of any that has its key."""
    if core_entries(kind, rules).get(entry.key) == entry:
        return without_entry(rules, kind, entry.key)
    own = own_entries(kind, rules) | {entry.key: entry}
    return rules.but(**{_FIELDS[kind]: tuple(own.values())})


def without_entry(rules: Rules, kind: EntryKind, key: str) -> Rules:
    """Returns the rules without the league's own entry. A core one is then as it began."""
    own = (entry for entry in own_entries(kind, rules).values() if entry.key != key)
    rules = rules.but(**{_FIELDS[kind]: tuple(own)})
    return rules if key in entries(kind, rules) else with_ban(rules, kind, key, is_banned=False)


def with_ban(rules: Rules, kind: EntryKind, key: str, *, is_banned: bool) -> Rules:
    """Returns the rules with that entry banned, or not. A banned upgrade is withdrawn from sale."""
    field, ban = ("withdrawn", key) if kind == "upgrade" else ("banned", f"{kind}:{key}")
    bans = set(getattr(rules, field)) - {ban}
    return rules.but(**{field: tuple(sorted(bans | {ban} if is_banned else bans))})


def is_banned(rules: Rules, kind: EntryKind, key: str) -> bool:
    """Whether the league has banned that entry."""
    return key in rules.withdrawn if kind == "upgrade" else f"{kind}:{key}" in rules.banned


def free_key(name: str, taken: Collection[str]) -> str:
    """Returns a key for something new of that name, which is none of those that are taken."""
    key = key_from(name)
    if re.fullmatch(r"idea-[0-9]+", key):  # Those are kept for coaches' ideas.
        key = f"own-{key}"
    numbered = (f"{key[: LONGEST_KEY - 4]}-{number}" for number in count(2))
    return next(each for each in chain([key], numbered) if each not in taken)
