"""What differs between two versions of a league's rules, in words."""

from collections.abc import Iterator, Mapping

from pbbl.rules import setting_notes
from pbbl.rules.hirelings import Profile
from pbbl.rules.house.holders import holders
from pbbl.rules.house.sentences import sentence
from pbbl.rules.money import gold
from pbbl.rules.races import Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.skills import every_skill
from pbbl.rules.words import listed

_IN_GOLD = {
    "cost": "price",
    "reroll_cost": "re-roll",
    "starting_gold": "starting gold",
    "surcharge": "surcharge",
    "extra_skill_cost": "price of a skill",
}
# The fields of any kind of entry. An upgrade's price is told with the built-in ones'.
_LABELS: dict[str, str] = {
    "name": "name",
    **_IN_GOLD,
    **{str(stat): stat.upper() for stat in STATS},
    "max": "limit",
    "skills": "skills",
    "normal": "normal categories",
    "double": "categories on doubles",
    "apothecary": "apothecary",
    "necromancer": "Necromancer",
    "line_positions": "line positions",
    "closed_positions": "closed positions",
    "stars": "stars",
    "partner": "partner",
    "races": "plays for",
    "race_costs": "prices by race",
    "only_races": "only for",
    "not_races": "never for",
    "category": "category",
    "reminder": "words",
    "effect": "words",
    "kind": "kind",
    "seats": "seats",
    "drawing": "drawing",
}


def changes(old: Rules, new: Rules) -> list[str]:
    """Returns a sentence for each change to the settings, the catalogue and the rules."""
    found = list(setting_notes.differences(old, new))
    if old.tables != new.tables:
        found.append("The stadium tables are changed.")
    after = _catalogue(new)
    for kind, before in _catalogue(old).items():
        found += _of_entries(kind, before, after[kind])
    found += _of_prices(old, new)
    found += (f"Banned: {name}." for name in _beyond(ban_names(new), ban_names(old)))
    found += (f"No longer banned: {name}." for name in _beyond(ban_names(old), ban_names(new)))
    found += _of_rules(old, new)
    return found


def _beyond(these: Mapping[str, str], those: Mapping[str, str]) -> list[str]:
    return [name for key, name in these.items() if key not in those]


def ban_names(rules: Rules) -> dict[str, str]:
    """Returns what each of the league's bans is on, such as "the star Zug", by the ban."""
    catalogue = _catalogue(rules)
    bans = (ban.partition(":") for ban in rules.banned)
    return {
        f"{kind}:{key}": f"the {kind} {catalogue[kind][key]}"
        for kind, _, key in bans
        if key in catalogue[kind]
    }


def _catalogue(rules: Rules) -> dict[str, Mapping[str, object]]:
    """Returns the entries of each kind, without the rules that they hold."""
    own_skills = {skill.key: skill for skill in rules.own_skills}
    return {
        "race": rules.races,
        "star": rules.stars,
        "inducement": {key: each.but(rules=()) for key, each in rules.inducements.items()},
        "skill": dict(every_skill(Rules())) | own_skills,
        "upgrade": {each.key: each.but(rules=()) for each in rules.inventions},
        "trophy": {each.key: f"“{each.name}”" for each in rules.trophies},
    }


def _of_entries(kind: str, old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    for key in {**old, **new}:
        was = old.get(key)
        now = new.get(key)
        if was is None:
            yield f"A new {kind}: {now}."
        elif now is None:
            yield f"The {kind} {was} is removed."
        elif was != now:
            details = "; ".join(_of_fields(was, now))
            yield f"The {kind} {now} is changed{f': {details}' if details else ''}."


def _of_fields(old: object, new: object) -> Iterator[str]:
    if isinstance(old, Race) and isinstance(new, Race):
        yield from _of_positions(old, new)
    for name, label in _LABELS.items():
        was = getattr(old, name, None)
        now = getattr(new, name, None)
        if was != now:
            yield f"{label} {_shown(name, now)} (was {_shown(name, was)})"


def _shown(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return gold(value) if name in _IN_GOLD else str(value)
    if not value:
        return "none"
    if isinstance(value, dict):
        return listed([f"{race} {gold(price)}" for race, price in value.items()])
    if isinstance(value, Profile):
        return f"{value.name} {value.ma} {value.st} {value.ag} {value.av}"
    return listed(value) if isinstance(value, tuple) else f"“{value}”"


def _of_positions(old: Race, new: Race) -> Iterator[str]:
    yield from (f"{each.name} is removed" for each in old.positions if not new.position(each.key))
    for position in new.positions:
        was = old.position(position.key)
        if was is None:
            yield f"{position.name} is new"
        elif was != position:
            yield f"{position.name}’s {listed(list(_of_fields(was, position)))}"


def _of_prices(old: Rules, new: Rules) -> Iterator[str]:
    before = old.catalogue
    for key, upgrade in new.catalogue.items():
        if key in before and before[key].price != upgrade.price:
            yield f"{upgrade} costs {gold(upgrade.price)} (was {gold(before[key].price)})."
        if (key in old.withdrawn) != (key in new.withdrawn):
            yield f"{upgrade} is {'withdrawn from' if key in new.withdrawn else 'on'} sale."


def _of_rules(old: Rules, new: Rules) -> Iterator[str]:
    before = {holder.id: holder for holder in holders(old)}
    for holder in holders(new):
        had = {rule.fingerprint: rule for rule in before.get(holder.id, holder.but(rules=())).rules}
        has = {rule.fingerprint: rule for rule in holder.rules}
        gone = [rule for key, rule in had.items() if key not in has]
        for key, rule in has.items():
            label = holder.label_of(rule)
            if key in had:
                if rule.is_paused != had[key].is_paused:
                    yield f"{'Paused' if rule.is_paused else 'In force again'}: {label}."
            elif replaced := next((each for each in gone if each.name == rule.name), None):
                gone.remove(replaced)
                yield f"Changed, {label}: {sentence(rule, new)}"
            else:
                yield f"A new rule, {label}: {sentence(rule, new)}"
        for rule in gone:
            yield f"Removed, {holder.label_of(rule)}: {sentence(rule, old)}"
