"""The shape of a league's own catalogue and rules."""

from typing import Any

from ninja import Field, Schema

from pbbl.api import rules as core
from pbbl.api.shapes import Fields
from pbbl.rules.house import catalogue
from pbbl.rules.house.catalogue import EntryKind
from pbbl.rules.house.grammar import HolderKind
from pbbl.rules.house.holders import holders
from pbbl.rules.house.packs.rule_tables import table_of
from pbbl.rules.house.rule import When
from pbbl.rules.house.sentences import described, sentence
from pbbl.rules.setting_notes import NOTES
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import starting_gold
from pbbl.rules.values import to_json


class LeagueRace(core.Race):
    starting_gold: int
    closed_positions: list[str]
    stars: list[str] = Field(description="The keys of the stars who play for it.")
    is_banned: bool


class Profile(Schema):
    name: str
    ma: int
    st: int
    ag: int
    av: int
    skills: list[str]


class Star(Profile):
    key: str
    cost: int
    partner: Profile | None
    is_banned: bool


class Inducement(Schema):
    key: str
    name: str
    cost: int | None = Field(description="Stars and mercenaries have prices of their own.")
    max: int | None
    effect: str
    prices: dict[str, int] = Field(description="By the key of each race that can hire it.")
    is_banned: bool


class Skill(Schema):
    name: str
    category: str
    reminder: str
    surcharge: int
    is_banned: bool


class LeagueUpgrade(core.Upgrade):
    is_banned: bool = Field(description="It is withdrawn from sale.")


class OwnRule(Schema):
    name: str
    holder: HolderKind
    holder_key: str
    when: When
    sentence: str
    is_paused: bool
    definition: dict[str, Any] = Field(description="As a rule pack writes it.")


class LeagueRules(Schema):
    settings: dict[str, Any]
    races: list[LeagueRace]
    stars: list[Star]
    inducements: list[Inducement]
    skills: list[Skill]
    upgrades: list[LeagueUpgrade]
    trophies: list[str]
    rules: list[OwnRule]


def league_rules(rules: Rules) -> Fields:
    races = rules.races.values()
    return {
        "settings": {name: getattr(rules, name) for name in NOTES},
        "races": [
            _entry(rules, "race", race)
            | {
                "starting_gold": starting_gold(race, rules),
                "stars": [key for key, star in rules.stars.items() if star.plays_for(race)],
            }
            for race in races
        ],
        "stars": [_entry(rules, "star", star) for star in rules.stars.values()],
        "inducements": [
            _entry(rules, "inducement", listing)
            | {
                "effect": described(listing.effect, listing.rules, rules),
                "prices": {e.key: listing.price_for(e) for e in races if listing.is_open_to(e)},
            }
            for listing in rules.inducements.values()
        ],
        "skills": [
            _entry(rules, "skill", each) for each in catalogue.entries("skill", rules).values()
        ],
        "upgrades": [
            {name: getattr(upgrade, name) for name in core.Upgrade.model_fields}
            | {"is_banned": key in rules.withdrawn}
            for key, upgrade in rules.catalogue.items()
        ],
        "trophies": [trophy.name for trophy in rules.trophies],
        "rules": [
            {
                "name": holder.label_of(rule),
                "holder": holder.kind,
                "holder_key": holder.key,
                "when": rule.when,
                "sentence": sentence(rule, rules),
                "is_paused": rule.is_paused,
                "definition": table_of(rule, {}),
            }
            for holder in holders(rules)
            for rule in holder.rules
        ],
    }


def _entry(rules: Rules, kind: EntryKind, entry: catalogue.Entry) -> Fields:
    fields: Fields = to_json(entry)
    return fields | {"is_banned": catalogue.is_banned(rules, kind, entry.key)}
