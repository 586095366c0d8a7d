"""What differs between two versions of a league's rules, in words."""

from collections.abc import Iterator, Mapping

from pbbl.rules import setting_notes
from pbbl.rules.house.holders import holders
from pbbl.rules.house.sentences import sentence
from pbbl.rules.money import gold
from pbbl.rules.races import Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.skills import every_skill
from pbbl.rules.words import listed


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
            details = (
                _of_positions(was, now) if isinstance(was, Race) and isinstance(now, Race) else []
            )
            yield f"The {kind} {now} is changed{f': {listed(details)}' if details else ''}."


def _of_positions(old: Race, new: Race) -> list[str]:
    found = [f"{each.name} is removed" for each in old.positions if not new.position(each.key)]
    for position in new.positions:
        was = old.position(position.key)
        if was is None:
            found.append(f"{position.name} is new")
        elif was.cost != position.cost:
            found.append(f"{position.name} costs {gold(position.cost)} (was {gold(was.cost)})")
        elif was != position:
            found.append(f"{position.name} has a new profile")
    return found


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
