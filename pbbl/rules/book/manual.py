"""The rule book of a new league as Markdown, which is `docs/rules.md`."""

from collections.abc import Iterator

from pbbl.rules.book.chapters import about_a_skill, chapters
from pbbl.rules.book.links import SKILLS
from pbbl.rules.book.tables import tables
from pbbl.rules.book.text import Paragraph
from pbbl.rules.presets import DEFAULT_PRESET, PRESETS
from pbbl.rules.settings import Rules
from pbbl.rules.stadiums.upgrade import Upgrade
from pbbl.rules.teams.skills import EVERY_SKILL, OF_THE_KICKING_RULES

_OPENING = """# The rules

Every upgrade, kicking rule and skill, as a new league has them with the preset *{preset}*. Each
league's own rule book, on its site, has its own settings and prices. `./scripts/write-rules` makes
this page from the code, so do not edit it.

**Ruling** marks where the authors' text is silent or can be read two ways. **Ours** marks what the
site adds to their text, or changes."""

# Where the site plays an upgrade, by the hooks that it overrides.
_PLAYED_BY_HOOK = {
    "before_match": "a step before kick-off",
    "toss_option": "the toss",
    "card_deck": "the roll for cards",
    "shelter": "each weather roll",
    "at_weather": "each weather roll",
    "at_half": "the start of each half",
    "at_drive": "the start of each drive",
    "stops_kick_off_result": "the kick-off table",
    "modifier": "the rolls that it modifies",
    "at_turn": "each turn, if turns are tracked",
    "when_requested": "a button on the console",
    "bounce_note": "the kick board",
    "pushed_off": "a player who is pushed into the crowd",
    "after_score": "a roll after each score",
    "after_match": "the settlement",
    "raise_the_dead": "a question after the match",
    "pitch_wear": "the pitch's wear",
    "hold_the_pitch": "the pitch's wear",
    "rerolls_facing_upkeep": "the season's close",
    "claim": "an offer at the season's close",
}


def as_markdown() -> str:
    """Returns the whole page."""
    preset = PRESETS[DEFAULT_PRESET]
    rules = preset.rules
    blocks = [_OPENING.format(preset=preset.name)]
    for chapter in chapters(rules):
        blocks += [f"## {chapter.title}", f"{chapter.summary} {chapter.credit}".strip()]
        if chapter.key == SKILLS:
            blocks += _skills(rules)
            continue
        for paragraph in chapter.paragraphs:
            blocks += _paragraph(paragraph, rules)
    return "\n\n".join(blocks) + "\n"


def _paragraph(paragraph: Paragraph, rules: Rules) -> Iterator[str]:
    yield f"### {paragraph.title}"
    if paragraph.price:
        yield f"{paragraph.price}. {paragraph.text[0]}"
        yield from paragraph.text[1:]
    else:
        yield from paragraph.text
    if paragraph.effects:
        yield "\n".join(f"- {each}" for each in paragraph.effects)
    if paragraph.table:
        table = tables(rules)[paragraph.table]
        yield _table(table.headings, list(table.rows))
    yield from (f"**Ruling.** {each}" for each in paragraph.rulings)
    yield from (f"**Ours.** {each}" for each in paragraph.ours)
    upgrade = rules.catalogue.get(paragraph.key)
    yield f"*Played in:* {_where_played(upgrade) if upgrade else paragraph.played}."


def _where_played(upgrade: Upgrade) -> str:
    places = ["the gate"] if upgrade.seats else []
    if upgrade.group == "stand":
        places.append("the nomination of edges")
    for hook, place in _PLAYED_BY_HOOK.items():
        if getattr(type(upgrade), hook) is not getattr(Upgrade, hook):
            places.append(place)
    if upgrade.can_collapse:
        places.append("a Hurricane's rolls")
    return "; ".join(dict.fromkeys(places))


def _skills(rules: Rules) -> Iterator[str]:
    others = [skill for skill in EVERY_SKILL if skill not in OF_THE_KICKING_RULES]
    yield "Every roster shows these reminders. A skill with no other place is played on the table."
    for names in (OF_THE_KICKING_RULES, others):
        paragraphs = (about_a_skill(skill, rules) for skill in names)
        rows = [(each.title, each.text[0], each.played) for each in paragraphs]
        heading = "Core skill" if names is others else "Skill that bears on kicks"
        yield _table((heading, "What it does", "Played in"), list(rows))


def _table(headings: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
