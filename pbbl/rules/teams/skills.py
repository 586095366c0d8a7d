"""The skills, by category, as this league's rules have them."""

from collections.abc import Iterable

from pbbl.rules.races import ROSTER_DATA
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.teams.player import Improvement, Player
from pbbl.rules.values import data_file
from pbbl.rules.words import key_from

KICKING = "K"
SECRET_WEAPON = "Secret Weapon"
CATEGORIES = ROSTER_DATA.skill_categories | {KICKING: "Kicking"}

_KICKING_SKILLS = ("Kick", "Hook Kick", "Kickoff Specialist", "Booming Kick", "Boot Attack")
_REMINDERS = data_file("skills.toml", dict[str, str])
EVERY_SKILL = tuple(sorted(_REMINDERS))
_KICKING_REMINDERS = {
    "Kick": "No −2 on a Kick Roll, and may re-roll it.",
    "Nerves of Steel": "Ignores tackle zones when he passes, kicks, catches or intercepts.",
    "Disturbing Presence": (
        "Opponents within three squares are at −1 to pass, kick, catch and intercept."
    ),
    "Pass Block": (
        "Moves up to 3 squares to get in the way of a pass, or to mark a kicker. "
        "He cannot intercept a kick."
    ),
    "Stunty": (
        "Dodges with no penalty for tackle zones, but passes worse, kicks at −2 and is hurt more "
        "easily."
    ),
    "No Hands": "Can never hold the ball, so the only kick that he can take is a kick-off.",
    "Throw Team-Mate": (
        "Can throw a team-mate who has Right Stuff, but not in a turn with a Kick Action."
    ),
}
# Those that the kicking rules add or change.
OF_THE_KICKING_RULES = tuple(dict.fromkeys((*_KICKING_SKILLS, "Strong Leg", *_KICKING_REMINDERS)))


def skills_by_category(rules: Rules) -> dict[str, tuple[str, ...]]:
    """Returns the skills that can be learned in this league, by their category's letter."""
    found = core_skills(has_kicking=rules.kicking)
    if not (rules.own_skills or rules.banned):
        return found
    own = {skill.name for skill in rules.own_skills}
    found = {
        letter: tuple(each for each in names if each not in own) for letter, names in found.items()
    }
    for skill in rules.own_skills:
        if skill.category in found:
            found[skill.category] += (skill.name,)
    return {
        letter: tuple(each for each in names if not rules.bans("skill", key_from(each)))
        for letter, names in found.items()
    }


def core_skills(*, has_kicking: bool) -> dict[str, tuple[str, ...]]:
    """Returns the skills that a league starts with, by their category's letter."""
    core = ROSTER_DATA.skills
    if not has_kicking:
        return core
    return core | {
        "G": tuple(skill for skill in core["G"] if skill not in _KICKING_SKILLS),
        "S": (*core["S"], "Strong Leg"),
        KICKING: _KICKING_SKILLS,
    }


def every_skill(rules: Rules) -> dict[str, OwnSkill]:
    """Returns each skill that this league knows, banned or not, by its key."""
    by_category = core_skills(has_kicking=True) | core_skills(has_kicking=rules.kicking)
    categories = {name: letter for letter, names in reversed(by_category.items()) for name in names}
    core = [
        OwnSkill(name, categories.get(name, "S"), reminder(name, rules)) for name in EVERY_SKILL
    ]
    return {skill.key: skill for skill in (*core, *rules.own_skills)}


def _own(skill: str, rules: Rules) -> OwnSkill | None:
    return next((each for each in rules.own_skills if each.name == skill), None)


def at_its_price(improvement: Improvement, rules: Rules) -> Improvement:
    """Returns the improvement with any surcharge that this league puts on its skill."""
    own = _own(improvement.skill, rules)
    return improvement.but(surcharge=own.surcharge) if own and own.surcharge else improvement


def reminder(skill: str, rules: Rules) -> str:
    """Returns a sentence on what the skill does in this league, or "" if it is unknown."""
    if own := _own(skill, rules):
        return own.reminder
    if rules.kicking and skill in _KICKING_REMINDERS:
        return _KICKING_REMINDERS[skill]
    return _REMINDERS.get(skill, "")


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold().replace("&", "and")))


_BY_LETTERS = {_letters(skill): skill for skill in _REMINDERS} | {"dirtykick": "Boot Attack"}


def skill_called(name: str, own_skills: Iterable[OwnSkill] = ()) -> str:
    """Returns the skill that is meant, however it is spaced or capitalised, or ""."""
    own = (each.name for each in own_skills if each.key == key_from(name))
    return next(own, _BY_LETTERS.get(_letters(name), ""))


def as_played(player: Player, rules: Rules) -> Player:
    """Returns the player as he takes the field under these rules.

    With the kicking rules off, a Kicker is a line player with the core Kick skill. His stored
    record is unchanged, so that the rules can be switched on again.
    """
    if rules.kicking:
        return player
    core = {skill for group in ROSTER_DATA.skills.values() for skill in group}
    core |= {each.name for each in rules.own_skills if each.category != KICKING}
    kick = (Improvement("Kick", is_gift=True),) if player.is_kicker else ()
    kept = (each if each.skill in core else each.but(skill="") for each in player.improvements)
    return player.but(is_kicker=False, improvements=(*kick, *kept))


def clashes(skill: str, held: tuple[str, ...]) -> bool:
    """Whether the skill is among those held already, or never goes with one of them."""
    pairs = (pair for pair in ROSTER_DATA.skill_conflicts if skill in pair)
    return skill in held or any(other in held for pair in pairs for other in pair)
