"""The skills, by category, as this league's rules have them."""

from pbbl.rules.races import ROSTER_DATA
from pbbl.rules.settings import Rules
from pbbl.rules.teams.player import Improvement, Player
from pbbl.rules.values import data_file

KICKING = "K"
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
    core = ROSTER_DATA.skills
    if not rules.kicking:
        return core
    return core | {
        "G": tuple(skill for skill in core["G"] if skill not in _KICKING_SKILLS),
        "S": (*core["S"], "Strong Leg"),
        KICKING: _KICKING_SKILLS,
    }


def reminder(skill: str, rules: Rules) -> str:
    """Returns a sentence on what the skill does in this league, or "" if it is unknown."""
    if rules.kicking and skill in _KICKING_REMINDERS:
        return _KICKING_REMINDERS[skill]
    return _REMINDERS.get(skill, "")


def _letters(name: str) -> str:
    return "".join(filter(str.isalpha, name.casefold().replace("&", "and")))


_BY_LETTERS = {_letters(skill): skill for skill in _REMINDERS} | {"dirtykick": "Boot Attack"}


def skill_called(name: str) -> str:
    """Returns the skill that is meant, however it is spaced or capitalised, or ""."""
    return _BY_LETTERS.get(_letters(name), "")


def as_played(player: Player, rules: Rules) -> Player:
    """Returns the player as he takes the field under these rules.

    With the kicking rules off, a Kicker is a line player with the core Kick skill. His stored
    record is unchanged, so that the rules can be switched on again.
    """
    if rules.kicking:
        return player
    core = {skill for group in ROSTER_DATA.skills.values() for skill in group}
    kick = (Improvement("Kick", is_gift=True),) if player.is_kicker else ()
    kept = (each if each.skill in core else each.but(skill="") for each in player.improvements)
    return player.but(is_kicker=False, improvements=(*kick, *kept))


def clashes(skill: str, held: tuple[str, ...]) -> bool:
    """Whether the skill is among those held already, or never goes with one of them."""
    pairs = (pair for pair in ROSTER_DATA.skill_conflicts if skill in pair)
    return skill in held or any(other in held for pair in pairs for other in pair)
