"""Adding a pack to a league's rules, all or nothing."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from pbbl.rules.hirelings import MERCENARIES, Listing, Star
from pbbl.rules.house import catalogue, grammar
from pbbl.rules.house.catalogue import Entry, EntryKind
from pbbl.rules.house.catalogue_checks import MOST_OF_A_KIND, InUse, obstacle_to_changing
from pbbl.rules.house.checks import fault_in, fault_in_text
from pbbl.rules.house.grammar import HolderKind
from pbbl.rules.house.holders import holder_of, with_competition, with_holder
from pbbl.rules.house.packs import shapes
from pbbl.rules.house.packs.decoding import BadPack, read_as, require_known_keys, tables_in
from pbbl.rules.house.packs.rule_tables import as_tuple, rule_from
from pbbl.rules.house.packs.shapes import Table, WrittenRule
from pbbl.rules.house.packs.writing import entry_table
from pbbl.rules.house.rule import HouseRule, Trophy
from pbbl.rules.presets import AS_WRITTEN
from pbbl.rules.races import Race
from pbbl.rules.setting_notes import NOTES
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.stadiums import tables
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.inventions import Invention
from pbbl.rules.teams.skills import CATEGORIES, skill_called
from pbbl.rules.values import from_json, to_json
from pbbl.rules.words import key_from

# Skills come first, since positions name them.
_SHAPES: dict[EntryKind, type[shapes.Written]] = {
    "skill": shapes.WrittenSkill,
    "star": shapes.WrittenStar,
    "race": shapes.WrittenRace,
    "inducement": shapes.WrittenInducement,
    "trophy": shapes.WrittenTrophy,
    "upgrade": shapes.WrittenUpgrade,
}
_MOST_TABLES = 2 * MOST_OF_A_KIND  # Of one kind. More could never pass the checks.


def founded_from(text: str) -> Rules:
    """Returns the rules of a league that is founded from the pack. Raises `BadPack`."""
    reader = _Reader(AS_WRITTEN, text)
    return reader.read(InUse()).but(pack_name=reader.pack.name)


def with_pack(rules: Rules, text: str, in_use: InUse) -> Rules:
    """Returns the rules with the pack added. The same key or name replaces. Raises `BadPack`."""
    return _Reader(rules, text).read(in_use)


class _Reader:
    def __init__(self, rules: Rules, text: str) -> None:
        self.old = rules
        self.rules = rules
        self.pack = read_as(shapes.WrittenPack, tables_in(text))
        self._keys: dict[tuple[str, str], str] = {}  # Ours, by the kind and the pack's own key.
        self._held: list[tuple[HolderKind, str, Sequence[WrittenRule], str]] = []

    def read(self, in_use: InUse) -> Rules:
        pack = self.pack
        if pack.format != shapes.FORMAT:
            raise BadPack(f"It is in format {pack.format}, and this site reads {shapes.FORMAT}.")
        if fault := fault_in_text(pack.name, "The pack's name", longest=100, is_needed=False):
            raise BadPack(fault)
        self._read_settings(pack.settings)
        for kind in _SHAPES:
            self._read_entries(kind, getattr(pack, kind))
        self._name_our_races()
        self._read_bans(pack.ban if isinstance(pack.ban, list) else [pack.ban])
        self._read_rules()
        if obstacle := obstacle_to_changing(self.old, self.rules, in_use):
            raise BadPack(obstacle)
        return self.rules

    def _read_settings(self, given: Table) -> None:
        for key in given:
            if key not in NOTES and key != "tables":
                raise BadPack(f"settings: there is no key “{key[:40]}”.")
        stored = to_json(self.rules)
        own_tables = stored["tables"] | read_as(Table, given.get("tables", {}), "settings, tables")
        for name in tables.RANGES:
            rows = read_as(list[Table], own_tables[name], f"settings, tables, {name}")
            own_tables[name] = [{"low": None, "high": None} | row for row in rows]
        rules = read_as(Rules, stored | given | {"tables": own_tables}, "settings")
        require_known_keys(given, to_json(rules), "settings")
        in_order = {name: tables.in_order(getattr(rules.tables, name)) for name in tables.RANGES}
        self.rules = rules.but(tables=rules.tables.but(**in_order))

    def _read_entries(self, kind: EntryKind, given: list[Table]) -> None:
        if len(given) > _MOST_TABLES:
            raise BadPack(f"It has {len(given):,} tables of “{kind}”, and can have {_MOST_TABLES}.")
        seen: dict[str, str] = {}
        for number, table in enumerate(given, start=1):
            place = f"{kind} {number}"
            key = self._read_entry(kind, table, place)
            if key in seen:
                raise BadPack(f"{place}: it has the key or the name of {seen[key]}.")
            seen[key] = place

    def _read_entry(self, kind: EntryKind, table: Table, place: str) -> str:
        name, own_key = (
            read_as(str, table.get(each, ""), f"{place}, {each}") for each in ("name", "key")
        )
        known = self._known(kind)
        by_name = next(
            (key for key, each in known.items() if each.casefold() == name.casefold()), ""
        )
        if kind in ("skill", "trophy"):
            key = key_from(name)
        elif kind == "upgrade" and not (by_name or own_key in known):
            key = catalogue.free_key(own_key or name, known)
        else:
            key = own_key if own_key in known and kind != "upgrade" else by_name or own_key
            key = key or catalogue.free_key(name, known)
        self._keys[kind, own_key] = key
        if kind == "upgrade" and key in built_in_upgrades():
            self._reprice(key, read_as(shapes.WrittenPrice, table, place).price)
            return key
        if core := catalogue.core_entries(kind, self.rules).get(key):
            table = entry_table(core, {}) | table
        written = read_as(_SHAPES[kind], table, place)
        entry = self._entry(kind, written, key)
        self.rules = catalogue.with_entry(self.rules, kind, entry)
        if kind in ("inducement", "trophy", "upgrade"):
            self._held.append((kind, key, written.rule, place))  # type: ignore[attr-defined]
        return key

    def _known(self, kind: EntryKind) -> Mapping[str, str]:
        """Returns the name of each entry of that kind, by its key."""
        known = self.rules.catalogue if kind == "upgrade" else catalogue.entries(kind, self.rules)
        return {key: entry.name for key, entry in known.items()}

    def _reprice(self, key: str, price: int) -> None:
        prices = self.rules.prices | {key: price}
        if price == built_in_upgrades()[key].price:
            del prices[key]
        self.rules = self.rules.but(prices=prices)

    def _entry(self, kind: EntryKind, written: shapes.Written, key: str) -> Entry:
        fields = _every_field(written) | {"key": key}
        if kind == "race":
            for position in fields["positions"]:
                position["key"] = position["key"] or key_from(position["name"])
                self._spell_the_skills(position)
            fields["stars"] = [self._key_of("star", each) for each in fields["stars"]]
            return from_json(Race, fields)
        if kind == "star":
            for profile in filter(None, [fields, fields["partner"]]):
                self._spell_the_skills(profile)
            return from_json(Star, fields)
        if kind == "inducement":
            cost = fields["cost"] if fields["price"] is None else fields["price"]
            most = None if key == MERCENARIES else fields["max"]
            only_races = fields["only_races"] or None
            return from_json(
                Listing, fields | {"cost": cost, "max": most, "only_races": only_races}
            )
        if kind == "skill":
            letters = {name.casefold(): letter for letter, name in CATEGORIES.items()}
            category = letters.get(fields["category"].casefold(), fields["category"])
            name = skill_called(fields["name"]) or fields["name"]
            return from_json(OwnSkill, fields | {"name": name, "category": category})
        return from_json(Trophy, fields) if kind == "trophy" else from_json(Invention, fields)

    def _spell_the_skills(self, profile: Table) -> None:
        own = self.rules.own_skills
        profile["skills"] = [skill_called(each, own) or each for each in profile["skills"][:100]]

    def _key_of(self, kind: str, called: str) -> str:
        """Returns our key for what the pack calls so. If there is none, the checks will say so."""
        if (kind, called) not in self._keys or not called:
            known = self._known(cast(EntryKind, kind))
            named = (key for key, name in known.items() if key_from(name) == key_from(called))
            self._keys[kind, called] = called if called in known else next(named, called)
        return self._keys[kind, called]

    def _name_our_races(self) -> None:
        """Rewrites the races that stars and inducements name, where our keys are not the pack's."""
        ours = {its: key for (kind, its), key in self._keys.items() if kind == "race" and its}

        def renamed(races: Sequence[str]) -> tuple[str, ...]:
            return tuple(ours.get(each, each) for each in races)

        stars = (each.but(races=renamed(each.races)) for each in self.rules.own_stars)
        inducements = (
            each.but(
                race_costs={ours.get(race, race): cost for race, cost in each.race_costs.items()},
                only_races=renamed(each.only_races or ()) or None,
                not_races=renamed(each.not_races),
            )
            for each in self.rules.own_inducements
        )
        self.rules = self.rules.but(own_stars=tuple(stars), own_inducements=tuple(inducements))

    def _read_bans(self, bans: list[shapes.WrittenBan]) -> None:
        kinds: tuple[EntryKind, ...] = ("race", "star", "inducement", "skill", "upgrade")
        known = {kind: self._known(kind) for kind in kinds}
        banned: dict[tuple[EntryKind, str], None] = {}
        for number, ban in enumerate(bans, start=1):
            for kind in kinds:
                for called in as_tuple(getattr(ban, kind)):
                    key = self._key_of(kind, called)
                    if key not in known[kind]:
                        raise BadPack(f"ban {number}: this league has no {kind} “{called[:40]}”.")
                    banned[kind, key] = None
        for kind, key in banned:
            self.rules = catalogue.with_ban(self.rules, kind, key, is_banned=True)

    def _read_rules(self) -> None:
        pack = self.pack
        count = len(pack.rule) + sum(len(each.rule) for each in pack.competition)
        count += sum(len(each[2]) for each in self._held)
        if count > grammar.MOST_RULES:
            raise BadPack(f"It has {count:,} rules, and a league may have {grammar.MOST_RULES}.")
        for kind, key, written, place in self._held:
            rules = self._rules(written, kind, f"{place}, rule")
            if holder := holder_of(self.rules, kind, key):
                self.rules = with_holder(self.rules, holder.but(rules=tuple(rules)))
            elif rules:
                raise BadPack(f"{place}: only an inducement of the league's own can have rules.")
        of_the_league = self._rules(pack.rule, "league", "rule")
        self._read_competitions(pack.competition)
        # Only a competition has an end, so such a rule is the season's wherever it is written.
        self._add("competition", [rule for rule in of_the_league if rule.when == "end"])
        self._add("league", [rule for rule in of_the_league if rule.when != "end"])

    def _read_competitions(self, given: list[shapes.WrittenCompetition]) -> None:
        if len(given) > _MOST_TABLES:
            raise BadPack(f"It has {len(given):,} competitions, and can have {_MOST_TABLES}.")
        for number, written in enumerate(given, start=1):
            ours = {each.name.casefold(): each.key for each in self.rules.competitions}
            key = written.key
            if key != "":
                key = ours.get(
                    written.name.casefold(), key or (written.name and key_from(written.name))
                )
            self.rules = with_competition(self.rules, key, written.name)
            rules = self._rules(written.rule, "competition", f"competition {number}, rule")
            self._add("competition", rules, key)

    def _rules(
        self, written: Sequence[WrittenRule], holder: HolderKind, place: str
    ) -> list[HouseRule]:
        rules = []
        for number, each in enumerate(written, start=1):
            here = f"{place} {number}"
            rule = rule_from(each, holder, self._key_of, here)
            kind = "competition" if (holder, rule.when) == ("league", "end") else holder
            if fault := fault_in(rule, kind, self.rules):
                raise BadPack(f"{here}: {fault}")
            rules.append(rule)
        return rules

    def _add(self, kind: HolderKind, added: list[HouseRule], key: str = "") -> None:
        holder = holder_of(self.rules, kind, key)
        assert holder
        replaced = {rule.name.casefold() or rule.fingerprint for rule in added}
        kept = [
            each
            for each in holder.rules
            if (each.name.casefold() or each.fingerprint) not in replaced
        ]
        self.rules = with_holder(self.rules, holder.but(rules=(*kept, *added)))


def _every_field(value: Any) -> Any:
    """Returns a written table as plain data, with its defaults and without its rules."""
    if isinstance(value, shapes.Written):
        names = (name for name in value.__struct_fields__ if name != "rule")
        return {name: _every_field(getattr(value, name)) for name in names}
    return [_every_field(each) for each in value] if isinstance(value, list) else value
