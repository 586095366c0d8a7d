"""Why a league cannot have a catalogue and rules, whether a page or a pack made them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import chain

from pbbl.rules.hirelings import Listing, Profile, Star
from pbbl.rules.house import grammar
from pbbl.rules.house.checks import fault_in, fault_in_text
from pbbl.rules.house.holders import holders
from pbbl.rules.money import K, gold
from pbbl.rules.races import Position, Race
from pbbl.rules.season.tie_breaks import MOST_IN_USE, TIE_BREAKS
from pbbl.rules.settings import MOST_GOLD, OwnSkill, Rules
from pbbl.rules.stadiums import tables
from pbbl.rules.stadiums.inventions import DRAWINGS, MOST_INVENTIONS, MOST_SEATS, Invention
from pbbl.rules.teams.injuries import STATS
from pbbl.rules.teams.player import HIGHEST_STAT
from pbbl.rules.teams.roster import FEWEST_PLAYERS, MOST_PLAYERS
from pbbl.rules.teams.skills import CATEGORIES, every_skill
from pbbl.rules.values import Value
from pbbl.rules.words import LONGEST_KEY, key_from

LONGEST_NAME = 40
LONGEST_WORDS = 500
MOST_OF_A_KIND = 100
MOST_SKILLS = 16  # Of one profile.
MOST_PRICE = 10_000 * K
LEAST_STARTING_GOLD = 600 * K
LEAST_SURCHARGE = -20 * K
LEARNED_CATEGORIES = "GASPMK"


class InUse(Value):
    """What a league's teams have, or have had, so that it cannot be removed."""

    races: frozenset[str] = frozenset()
    positions: frozenset[tuple[str, str]] = frozenset()  # The keys of a race and of a position.
    skills: frozenset[str] = frozenset()
    trophies: frozenset[str] = frozenset()


def obstacle_to_changing(old: Rules, new: Rules, in_use: InUse) -> str:
    """Returns the place and the cause of the first fault in the new rules, or ""."""
    return next(chain(_removals(old, new, in_use), _faults(old, new)), "")


def _removals(old: Rules, new: Rules, in_use: InUse) -> Iterator[str]:
    for key in sorted(in_use.races & old.races.keys() - new.races.keys()):
        yield f"{old.races[key]} has teams, so it can be closed to new ones, but not removed."
    for race, key in sorted(in_use.positions):
        was = old.races[race].position(key) if race in old.races else None
        if was and not new.races[race].position(key):
            yield f"{old.races[race]}: {was.name} has players. It can only be closed."
    kept = {skill.name for skill in every_skill(new).values()}
    for skill in old.own_skills:
        if skill.name in in_use.skills and skill.name not in kept:
            yield f"Players have {skill}, so it can be banned, but not removed or renamed."
    for trophy in old.trophies:
        if trophy.key in in_use.trophies and all(each.key != trophy.key for each in new.trophies):
            yield f"“{trophy.name}” has been won, so it stays."
    yield from _still_named(old, new)


def _still_named(old: Rules, new: Rules) -> Iterator[str]:
    trophies = {trophy.key for trophy in new.trophies}
    races = old.races.keys() - new.races.keys()
    for holder in holders(new):
        for rule in holder.rules:
            named = {*rule.conditions.races, *rule.conditions.not_races}
            gone = [old.races[key].name for key in sorted(races & named)]
            awarded = (effect.subject for effect in rule.then if effect.kind == "trophy")
            gone += (name for name in awarded if key_from(name) not in trophies)
            for name in gone:
                yield f"The rule “{holder.label_of(rule)}” names {name}. Change that rule first."


def _faults(old: Rules, rules: Rules) -> Iterator[str]:
    yield from _in_the_numbers(rules)
    yield from _in_the_settings(rules)
    skills = {skill.name for skill in every_skill(rules).values()}
    for skill in rules.own_skills:
        yield from _at(f"Skill “{skill}”", _in_a_skill(skill))
    for race in rules.own_races:
        yield from _at(f"Race “{race}”", _in_a_race(race, rules, skills))
    for star in rules.own_stars:
        yield from _at(f"Star “{star.name}”", _in_a_star(star, rules, skills))
    for listing in rules.own_inducements:
        yield from _at(f"Inducement “{listing}”", _in_an_inducement(listing, rules))
    for invention in rules.inventions:
        if invention not in old.inventions:
            yield from _at(f"Upgrade “{invention}”", _in_an_invention(invention))
    for holder in holders(rules):
        for number, rule in enumerate(holder.rules, start=1):
            named = f" (“{rule.name}”)" if rule.name else ""
            fault = fault_in(rule, holder.kind, rules)
            yield from _at(f"{holder}, rule {number}{named}", [fault])
        if len({rule.fingerprint for rule in holder.rules}) < len(holder.rules):
            yield from _at(holder.name, ["It has that rule already."])
        if holder.kind not in grammar.HAS_AN_OWNER:  # A pack replaces these by name.
            names = [rule.name for rule in holder.rules if rule.name]
            yield from _at(holder.name, _twice(names, "rule"))
    for trophy in rules.trophies:
        yield from _at("A trophy", [_text(trophy.name, "Its name", grammar.LONGEST_NAME)])
    for each in (each for each in rules.competitions if each.key):
        yield from _at("A competition", [_key(each.key), _text(each.name, "Its name")])
    if not rules.open_races:
        yield "Every race would be closed. A league needs one."


def _at(place: str, faults: Iterable[str]) -> Iterator[str]:
    printable = "".join(each for each in place[:120] if each.isprintable())
    return (f"{printable}: {fault}" for fault in faults if fault)


def _text(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    return fault_in_text(text, what, longest=longest)


def _words(text: str) -> str:
    on_one_line = " ".join(text.split())
    return fault_in_text(on_one_line, "What it does", longest=LONGEST_WORDS, is_needed=False)


def _key(key: str) -> str:
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]*", key) and len(key) <= LONGEST_KEY:
        return ""
    return f"A key is up to {LONGEST_KEY} small letters, digits and hyphens, unlike “{key[:40]}”."


def _within(number: int, what: str, least: int, most: int) -> str:
    return "" if least <= number <= most else f"{what} is from {least:,} to {most:,}."


def _price(amount: int, what: str, least: int = K, most: int = MOST_PRICE) -> str:
    if least <= amount <= most:
        return ""
    return f"{what} is from {gold(least)} to {gold(most)}. In a pack, gold is in single pieces."


def _twice(names: Sequence[str], what: str) -> Iterator[str]:
    for name, count in Counter(each.casefold() for each in names).items():
        if count > 1:
            yield f"Two {what}s are called “{name}”."


def _in_the_numbers(rules: Rules) -> Iterator[str]:
    if sum(len(holder.rules) for holder in holders(rules)) > grammar.MOST_RULES:
        yield f"A league may have {grammar.MOST_RULES} rules at most."
    if len(rules.inventions) > MOST_INVENTIONS:
        yield f"A league holds {MOST_INVENTIONS} upgrades of its own at most."
    own: dict[str, Sequence[object]] = {
        "races": rules.own_races,
        "stars": rules.own_stars,
        "inducements": rules.own_inducements,
        "skills": rules.own_skills,
        "trophies": rules.trophies,
    }
    for kind, entries in own.items():
        if len(entries) > MOST_OF_A_KIND:
            yield f"A league can add or change {MOST_OF_A_KIND} {kind} at most."
    yield from _twice([each.name for each in rules.races.values()], "race")
    yield from _twice([each.name for each in rules.stars.values()], "star")
    yield from _twice([each.name for each in rules.inducements.values()], "inducement")
    yield from _twice([each.name for each in rules.catalogue.values()], "upgrade")


def _in_the_settings(rules: Rules) -> Iterator[str]:
    if len(rules.tie_breaks) > MOST_IN_USE:
        yield f"A table has {MOST_IN_USE} tie-breaks at most."
    if unknown := set(rules.tie_breaks) - TIE_BREAKS.keys():
        yield f"There is no tie-break “{min(unknown)[:40]}”. There are: {', '.join(TIE_BREAKS)}."
    for key, price in rules.prices.items():
        yield from _at(
            f"Upgrade “{rules.catalogue[key]}”", [_price(price, "Its price", most=MOST_GOLD)]
        )
    own = rules.tables
    for name, (least, most) in tables.RANGES.items():
        yield from _at(
            f"The {name} table", [tables.coverage_problem(getattr(own, name), least, most)]
        )
    yield from _at(
        "The collapse table", (_within(e.result, "A result", 0, 12) for e in own.collapse)
    )
    for band in own.maintenance:
        is_a_share = re.fullmatch(r"[0-9]{1,3}(/[1-9][0-9]{0,2})?", band.result)
        if not (is_a_share and Fraction(band.result) <= 1):
            yield "The maintenance table: a result is a share of the price, like 1/3."
    for sky in (band.result for band in own.weather):
        faults = [_within(sky.base, "A base", 0, 12), _within(sky.sides, "A die", 0, 12)]
        yield from _at("The weather table", faults)


def _in_a_skill(skill: OwnSkill) -> Iterator[str]:
    yield _text(skill.name, "Its name")
    if "," in skill.name:
        yield "Its name cannot have a comma, which parts one skill from the next."
    yield _text(skill.reminder, "Its reminder", grammar.LONGEST_SAYING)
    if skill.category not in CATEGORIES:
        yield f"Its category is one of the letters {', '.join(CATEGORIES)}."
    yield _price(skill.surcharge, "Its surcharge", least=LEAST_SURCHARGE)


def _in_a_profile(profile: Profile | Position, skills: set[str]) -> Iterator[str]:
    yield _text(profile.name, "The name")
    for stat in STATS:
        yield _within(getattr(profile, stat), stat.upper(), 1, HIGHEST_STAT)
    yield _within(len(profile.skills), "The number of skills", 0, MOST_SKILLS)
    for skill in profile.skills:
        if skill not in skills:
            yield f"This league has no skill “{skill[:40]}”. Add it first, or check its spelling."


def _in_a_race(race: Race, rules: Rules, skills: set[str]) -> Iterator[str]:
    yield _key(race.key)
    yield _text(race.name, "Its name")
    yield _price(race.reroll_cost, "A re-roll's price")
    if race.starting_gold is not None:
        yield _price(race.starting_gold, "Its starting gold", LEAST_STARTING_GOLD, MOST_GOLD)
    yield _within(len(race.positions), "The number of positions", 1, MOST_PLAYERS)
    for position in race.positions:
        yield from _at(position.name, _in_a_position(position, skills))
    yield from _twice([each.name for each in race.positions], "position")
    yield from _twice([each.key for each in race.positions], "position key")
    names = {each.name for each in race.positions}
    if not race.line_positions:
        yield "Name a line position: it supplies the journeymen and the Kicker."
    for name in sorted(set(race.line_positions) - names):
        yield f"Its line position “{name[:40]}” is not among its positions."
    for key in race.closed_positions:
        if not race.position(key):
            yield f"Its closed position “{key[:40]}” is not among its positions."
    if sum(each.max for each in race.open_positions) < FEWEST_PLAYERS:
        yield f"Its open positions must hold {FEWEST_PLAYERS} players."
    for key in race.stars:
        if key not in rules.stars:
            yield f"This league has no star “{key[:40]}”."


def _in_a_position(position: Position, skills: set[str]) -> Iterator[str]:
    yield from _in_a_profile(position, skills)
    yield _key(position.key)
    yield _within(position.max, "Its limit", 1, MOST_PLAYERS)
    yield _price(position.cost, "Its price")
    letters = position.normal + position.double
    if set(letters) - set(LEARNED_CATEGORIES) or len(set(letters)) < len(letters):
        yield f"Its categories are letters from {LEARNED_CATEGORIES}, each used once."


def _unknown_races(names: Iterable[str], rules: Rules) -> Iterator[str]:
    for name in names:
        if not any(race.is_among([name]) for race in rules.races.values()):
            yield f"This league has no race “{name[:40]}”."


def _in_a_star(star: Star, rules: Rules, skills: set[str]) -> Iterator[str]:
    yield _key(star.key)
    yield _price(star.cost, "His fee")
    for profile in star.profiles:
        yield from _in_a_profile(profile, skills)
    yield from _unknown_races(star.races, rules)


def _in_an_inducement(listing: Listing, rules: Rules) -> Iterator[str]:
    yield _key(listing.key)
    yield _text(listing.name, "Its name")
    yield _words(listing.effect)
    if listing.is_hired_by_the_number:
        yield _price(listing.cost or 0, "Its price")
    if listing.max is not None or listing.is_hired_by_the_number:
        yield _within(listing.max or 0, "Its limit", 1, MOST_PLAYERS)
    for price in listing.race_costs.values():
        yield _price(price, "A race's price")
    for amount in (listing.surcharge, listing.extra_skill_cost):
        yield _price(amount, "A surcharge", least=0)
    if listing.is_core and listing.rules:
        yield "Only an inducement of the league's own can have rules."
    named = (*listing.race_costs, *(listing.only_races or ()), *listing.not_races)
    yield from _unknown_races(named, rules)


def _in_an_invention(invention: Invention) -> Iterator[str]:
    yield _key(invention.key)
    yield _text(invention.name, "Its name")
    yield _words(invention.effect)
    yield _price(invention.price, "Its price", most=MOST_GOLD)
    yield _within(invention.seats, "The number of seats", 0, MOST_SEATS)
    if invention.kind == "contingent":
        yield "Its kind is construction, homefield or stadium."
    if invention.drawing not in DRAWINGS:
        yield f"Its drawing is one of: {', '.join(DRAWINGS)}."
