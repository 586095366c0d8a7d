"""Where in a league's rule book a prompt, a modifier or an upgrade is explained."""

from pbbl.rules.book.own_rules import OWN_RULES
from pbbl.rules.book.text import TEXT, is_in_play
from pbbl.rules.house.holders import holders
from pbbl.rules.kicking.kick import Modifier
from pbbl.rules.match.prompts import Prompt
from pbbl.rules.settings import Rules
from pbbl.rules.teams.skills import OF_THE_KICKING_RULES
from pbbl.rules.values import Value

SKILLS = "skills"  # The key of their chapter.

_WRITTEN = {each.key: (chapter, each) for chapter in TEXT.chapters for each in chapter.paragraphs}
_SKILL_BEHIND: dict[str, str] = {
    Modifier.WIDE_ZONE: "Hook Kick",
    Modifier.NO_KICK_SKILL: "Kick",
    Modifier.DISTURBING_PRESENCE: "Disturbing Presence",
    Modifier.STUNTY: "Stunty",
    Modifier.STRONG_LEG: "Strong Leg",
}


class Place(Value):
    """A paragraph of the rule book: its chapter's key, its own, and its title."""

    chapter: str
    key: str
    title: str


def key_of_skill(skill: str) -> str:
    """Returns the key of the paragraph about that skill."""
    return "skill-" + skill.lower().replace(" ", "-")


_SKILLS_BY_KEY = {key_of_skill(skill): skill for skill in OF_THE_KICKING_RULES}


def place_of(key: str, rules: Rules) -> Place | None:
    """Returns where the paragraph with that key is, or None if this league's book lacks it."""
    if key in _WRITTEN:
        chapter, paragraph = _WRITTEN[key]
        if is_in_play(chapter, rules) and is_in_play(paragraph, rules):
            return Place(chapter.key, key, paragraph.title)
    elif key in _SKILLS_BY_KEY and rules.kicking:
        return Place(SKILLS, key, _SKILLS_BY_KEY[key])
    elif rules.stadiums and (upgrade := rules.catalogue.get(key)):
        return Place(upgrade.kind, key, upgrade.name)
    named = (each.name for each in holders(rules) if each.id == key and each.rules)
    return next((Place(OWN_RULES, key, name) for name in named), None)


def rule_of_prompt(prompt: Prompt, rules: Rules) -> str:
    """Returns the key of the paragraph that explains a prompt, or "" if none does."""
    for key, (_, paragraph) in _WRITTEN.items():
        if prompt.rule in paragraph.prompts and place_of(key, rules):
            return key
    return prompt.asked_by


def rule_of_modifier(modifier: str) -> str:
    """Returns the key of the paragraph that explains a modifier of the Kick Roll."""
    return key_of_skill(_SKILL_BEHIND[modifier]) if modifier in _SKILL_BEHIND else "kick-roll"
