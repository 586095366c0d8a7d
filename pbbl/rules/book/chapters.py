"""The chapters of a league's rule book, filled in with its settings, upgrades and skills."""

from pbbl.rules.book.figures import figures
from pbbl.rules.book.links import SKILLS, key_of_skill
from pbbl.rules.book.own_rules import own_chapter
from pbbl.rules.book.text import TEXT, Chapter, Paragraph, is_in_play
from pbbl.rules.money import gold
from pbbl.rules.setting_notes import departures
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums import venue
from pbbl.rules.stadiums.catalogue import built_in_upgrades
from pbbl.rules.stadiums.ground import Ground, Piece, switched_off
from pbbl.rules.stadiums.reminders import reminders
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.teams import skills


def chapters(rules: Rules) -> list[Chapter]:
    """Returns the chapters of a league's rule book, without those that it has switched off."""
    filling = figures(rules)
    found = []
    for chapter in (each for each in TEXT.chapters if is_in_play(each, rules)):
        written = (each for each in chapter.paragraphs if is_in_play(each, rules))
        upgrades = (each for each in rules.catalogue.values() if each.kind == chapter.key)
        paragraphs = [_filled_in(each, filling) for each in written]
        paragraphs += [_about_an_upgrade(each, rules) for each in upgrades]
        if chapter.key == SKILLS:
            paragraphs += [about_a_skill(each, rules) for each in skills.OF_THE_KICKING_RULES]
        marked = (each.but(ours=(*each.ours, *departures(each.key, rules))) for each in paragraphs)
        credit = TEXT.credits.get(chapter.credit, "")
        found.append(chapter.but(paragraphs=tuple(marked), credit=credit))
    own = own_chapter(rules)
    return [own, *found] if own else found


def about_a_skill(skill: str, rules: Rules) -> Paragraph:
    """Returns what the skill does in this league."""
    return Paragraph(
        key=key_of_skill(skill),
        title=skill,
        text=(skills.reminder(skill, rules),),
        played=TEXT.skills_played.get(skill, ""),
    )


def _filled_in(paragraph: Paragraph, filling: dict[str, object]) -> Paragraph:
    def fill(sentences: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (each.format(**filling).strip() for each in sentences)))

    return paragraph.but(
        text=fill(paragraph.text),
        rulings=fill(paragraph.rulings),
        ours=fill(paragraph.ours),
        effects=tuple(line for each in fill(paragraph.effects) for line in each.splitlines()),
    )


def _about_an_upgrade(upgrade: Upgrade, rules: Rules) -> Paragraph:
    summary = upgrade.effect
    if upgrade.seats:
        summary = f"It adds {upgrade.seats:,} seats. {summary}"
    text = [summary, *upgrade.details(rules)]
    if upgrade.falls_in_a_hurricane(rules):
        text.append("A Hurricane can bring it down.")
    if reason := switched_off(upgrade, rules):
        text.append(reason)
    if upgrade.key in rules.withdrawn:
        text.append("It is not on sale.")
    ours = list(upgrade.ours)
    if upgrade.key in rules.prices:
        ours.append(f"The text's price is {gold(built_in_upgrades()[upgrade.key].price)}.")
    return Paragraph(
        key=upgrade.key,
        title=upgrade.name,
        price=gold(upgrade.price) if upgrade.price else "Free",
        text=tuple(text),
        rulings=tuple(upgrade.rulings),
        ours=tuple(ours),
        effects=_effects_of(upgrade, rules),
    )


def _effects_of(upgrade: Upgrade, rules: Rules) -> tuple[str, ...]:
    """Returns the reminders that a ground gains by having the upgrade."""
    if upgrade.is_invented or upgrade.travels(rules):  # Its effect says it all, home or away.
        return ()

    def reminders_with(keys: list[str]) -> list[str]:
        ground = Ground(tuple(Piece(number, key) for number, key in enumerate(keys)))
        found = reminders(venue.venue_of(ground, Ground(), rules))
        return [each.text for each in found if each.rule != "collapse"]

    support = [upgrade.stands_on] if upgrade.stands_on else []
    without = reminders_with(support)
    gained = (each for each in reminders_with([*support, upgrade.key]) if each not in without)
    return tuple(dict.fromkeys(gained))
