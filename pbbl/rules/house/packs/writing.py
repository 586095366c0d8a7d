"""A league's rules as a pack."""

from typing import Any

import msgspec

from pbbl.rules.house import catalogue
from pbbl.rules.house.catalogue import Entry
from pbbl.rules.house.packs.rule_tables import table_of
from pbbl.rules.house.packs.shapes import FORMAT, Table
from pbbl.rules.setting_notes import NOTES, READINGS
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.values import to_json


def pack_of(rules: Rules, league_name: str) -> str:
    """Returns the TOML of all that differs from the defaults, and of every Reading."""
    keys = _keys_of_inventions(rules)

    def tables(own: tuple[Entry, ...]) -> list[Table]:
        return [entry_table(entry, keys) for entry in own]

    inventions = [entry_table(each, keys) | {"key": keys[each.key]} for each in rules.inventions]
    prices = [{"key": key, "price": price} for key, price in sorted(rules.prices.items())]
    bans = [dict([ban.split(":", 1)]) for ban in rules.banned]
    bans += [{"upgrade": key} for key in sorted(keys.get(key, key) for key in rules.withdrawn)]
    pack = {
        "format": FORMAT,
        "name": rules.pack_name or league_name,
        "settings": _settings(rules),
        "skill": tables(rules.own_skills),
        "race": tables(rules.own_races),
        "star": tables(rules.own_stars),
        "inducement": tables(rules.own_inducements),
        "upgrade": inventions + prices,
        "trophy": tables(rules.trophies),
        "ban": bans,
        "competition": [
            {"key": each.key, "name": each.name, "rule": [table_of(e, keys) for e in each.rules]}
            for each in rules.competitions
            if each.rules
        ],
        "rule": [table_of(rule, keys) for rule in rules.league_rules],
    }
    return msgspec.toml.encode({key: value for key, value in pack.items() if value}).decode()


def _keys_of_inventions(rules: Rules) -> dict[str, str]:
    keys: dict[str, str] = {}
    for invention in rules.inventions:
        keys[invention.key] = catalogue.free_key(
            invention.name, [*built_in_upgrades(), *keys.values()]
        )
    return keys


def _settings(rules: Rules) -> Table:
    own = to_json(rules)
    defaults = to_json(Rules())
    settings = {
        name: own[name] for name in NOTES if name in READINGS or own[name] != defaults[name]
    }
    tables = {
        name: each for name, each in own["tables"].items() if each != defaults["tables"][name]
    }
    return settings | {"tables": _without_nulls(tables)} if tables else settings


def entry_table(entry: Entry, upgrade_keys: dict[str, str]) -> Table:
    """Returns a catalogue entry as a pack holds it."""
    table: Table = to_json(entry)
    if "only_races" in table:  # Left out, it would be a core inducement's own again.
        table["only_races"] = table["only_races"] or []
    if table.pop("rules", None):
        table["rule"] = [table_of(rule, upgrade_keys) for rule in getattr(entry, "rules", ())]
    written: Table = _without_nulls(table)
    return written


def _without_nulls(value: Any) -> Any:
    """TOML has no null, so what is not set is left out."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value] if isinstance(value, list) else value
