"""The chapter of a rule book that holds what a league has written for itself."""

from collections.abc import Iterator

from pbbl.rules.book.text import Chapter, Paragraph
from pbbl.rules.hirelings import Listing, Profile
from pbbl.rules.house import bounties
from pbbl.rules.house.changes import ban_names
from pbbl.rules.house.holders import Holder, holders
from pbbl.rules.house.sentences import sentence
from pbbl.rules.money import gold
from pbbl.rules.races import Position, Race
from pbbl.rules.setting_notes import FURTHER_GROUPS
from pbbl.rules.settings import Rules
from pbbl.rules.teams.skills import CATEGORIES
from pbbl.rules.words import capitalised, listed

OWN_RULES = "our-own"  # The key of the chapter.


def own_chapter(rules: Rules) -> Chapter | None:
    """Returns the chapter, or None for a league that has written nothing."""
    paragraphs = (*_of_holders(rules), *_of_settings(rules), *_of_the_catalogue(rules))
    summary = "The rules, races and prices that this league has written for itself."
    return (
        Chapter(OWN_RULES, "Our own rules", summary, paragraphs=paragraphs) if paragraphs else None
    )


def _of_holders(rules: Rules) -> Iterator[Paragraph]:
    for holder in reversed(list(holders(rules))):
        if holder.kind == "trophy" or (holder.rules and holder.kind in ("competition", "league")):
            yield Paragraph(
                key=holder.id,
                title=holder.name,
                text=(holder.where_it_applies,),
                effects=_sentences(holder, rules),
            )


def _sentences(holder: Holder, rules: Rules) -> tuple[str, ...]:
    return tuple(
        " ".join(filter(None, [rule.name and f"{rule.name}.", sentence(rule, rules)]))
        + (" It is paused." if rule.is_paused else "")
        for rule in holder.rules
    )


def _of_settings(rules: Rules) -> Iterator[Paragraph]:
    defaults = Rules()
    changed = tuple(
        f"{note.label}: {note.show(getattr(rules, name))}."
        for group in FURTHER_GROUPS.values()
        for name, note in group.items()
        if name != "bounties" and getattr(rules, name) != getattr(defaults, name)
    )
    if changed:
        yield Paragraph("own-settings", "The starting kit and points", effects=changed)
    if rules.bounties != "off":
        yield Paragraph("bounties", "Bounties", text=(bounties.how_it_is_earned(rules),))
    if bans := ban_names(rules):
        effects = tuple(f"{capitalised(name)}." for name in bans.values())
        yield Paragraph(
            "bans", "Banned", text=("Whoever has one already keeps it.",), effects=effects
        )


def _of_the_catalogue(rules: Rules) -> Iterator[Paragraph]:
    for race in rules.own_races:
        yield _about_a_race(race, rules)
    for star in rules.own_stars:
        races = listed([race.name for race in rules.races.values() if star.plays_for(race)])
        yield Paragraph(
            key=f"star-{star.key}",
            title=star.billing,
            price=gold(star.cost),
            text=(f"A star player, who plays for: {races or 'nobody'}.",),
            effects=tuple(f"{each.name}: {profile_in_words(each)}" for each in star.profiles),
        )
    for listing in rules.own_inducements:
        yield _about_an_inducement(listing, rules)
    for skill in rules.own_skills:
        text = [f"A skill ({CATEGORIES[skill.category]}). {skill.reminder}"]
        if skill.surcharge:
            text.append(f"Learned, it is worth {gold(skill.surcharge)} more than another.")
        yield Paragraph(f"own-skill-{skill.key}", skill.name, text=tuple(text))


def profile_in_words(profile: Profile | Position) -> str:
    """Returns stats and skills, such as "MA 6, ST 3, AG 3, AV 8. Block."."""
    stats = f"MA {profile.ma}, ST {profile.st}, AG {profile.ag}, AV {profile.av}."
    return f"{stats} {', '.join(profile.skills)}." if profile.skills else stats


def _about_a_race(race: Race, rules: Rules) -> Paragraph:
    text = [
        f"A race. Re-rolls cost {gold(race.reroll_cost)}.",
        f"It has {'an' if race.apothecary else 'no'} apothecary.",
        "It has a Necromancer." if race.necromancer else "",
        f"It starts with {gold(race.starting_gold)}." if race.starting_gold else "",
        f"Its line players: {listed(race.line_positions)}.",
    ]
    stars = listed([star.billing for star in rules.stars.values() if star.plays_for(race)])
    positions = (
        f"0–{each.max} {each.name}, {gold(each.cost)}: {profile_in_words(each)} "
        f"Normal {each.normal or 'none'}, doubles {each.double or 'none'}."
        + (" Closed." if each.key in race.closed_positions else "")
        for each in race.positions
    )
    return Paragraph(
        key=f"race-{race.key}",
        title=race.name,
        text=(" ".join(filter(None, text)), f"Its stars: {stars or 'none'}."),
        effects=tuple(positions),
    )


def _about_an_inducement(listing: Listing, rules: Rules) -> Paragraph:
    terms = ["An inducement.", listing.effect]
    if listing.max:
        terms.append(f"A team may hire {listing.max}.")
    if listing.surcharge or listing.extra_skill_cost:
        terms.append(f"Each costs {gold(listing.surcharge)} above his position's price.")
        terms.append(f"A skill costs {gold(listing.extra_skill_cost)}.")
    for race in rules.races.values():
        if listing.price_for(race) != (listing.cost or 0):
            terms.append(f"{race} teams pay {gold(listing.price_for(race))}.")
    if listing.only_races or listing.not_races:
        races = [race.name for race in rules.races.values() if listing.is_open_to(race)]
        terms.append(f"It is for: {listed(races) or 'nobody'}.")
    holder = Holder("inducement", listing.key, listing.name, listing.rules)
    return Paragraph(
        key=holder.id,
        title=listing.name,
        price=gold(listing.cost) if listing.cost else "",
        text=(" ".join(filter(None, terms)),),
        effects=_sentences(holder, rules),
    )
