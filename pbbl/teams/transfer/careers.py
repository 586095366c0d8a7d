"""A listed player's skills, gains and injuries, with a question for each that is in doubt."""

import re
from collections.abc import Mapping, Sequence

from pbbl.documents.sheets.files import Unreadable
from pbbl.documents.sheets.previews import ImportQuestions
from pbbl.documents.sheets.tables import plain
from pbbl.rules.settings import OwnSkill, Rules
from pbbl.rules.teams import team_imports
from pbbl.rules.teams.injuries import HARMS, STATS, Injury
from pbbl.rules.teams.player import Improvement, Player
from pbbl.rules.teams.skills import EVERY_SKILL
from pbbl.teams.transfer import spellings
from pbbl.teams.transfer.listing import Listed

MOST_ITEMS = 40
LEAVE_OUT = "leave-out"

_SKILL_CHOICES = (*EVERY_SKILL, *(f"+1 {stat.upper()}" for stat in STATS))
_INJURY_CHOICES = tuple(harm.label for harm in HARMS.values())


def career_of(
    listed: Listed, questions: ImportQuestions, own_skills: Sequence[OwnSkill]
) -> tuple[list[Improvement], list[Injury]]:
    """Returns a listed player's gains and injuries, whichever column each was written in."""
    if len(listed.skills) + len(listed.injuries) > MOST_ITEMS:
        raise Unreadable(f"{listed.where} has more than {MOST_ITEMS} skills and injuries.")
    gains: list[Improvement] = []
    injuries: list[Injury] = []
    for text in (*listed.skills, *listed.injuries):
        for item in _items_in(text, listed, questions, own_skills):
            gains += spellings.gains_called(item, own_skills)
            injuries += spellings.injuries_called(item)
    return gains, injuries


def _items_in(
    text: str, listed: Listed, questions: ImportQuestions, own_skills: Sequence[OwnSkill]
) -> list[str]:
    quoted = f"“{text[:40]}”"
    if re.search(r"\((\d\+|\+\d)\)", text):
        raise Unreadable(f"{listed.where} has {quoted}. {spellings.LATER_EDITION}")
    if spellings.is_a_gain_or_injury(text) or spellings.gains_called(text, own_skills):
        return [text]
    if spellings.is_a_later_skill(text):
        questions.notes.append(f"{listed.where}: {quoted} is a later edition's, and is left out.")
        return []
    kind = "skill" if text in listed.skills else "injury"
    splits = [", ".join(items) for items in spellings.ways_to_split(text)]
    skills = (*(each.name for each in own_skills), *_SKILL_CHOICES)
    names = [*splits, *(skills if kind == "skill" else _INJURY_CHOICES)]
    options = {name: name for name in names} | {LEAVE_OUT: "Leave it out"}
    key = f"{kind}-{plain(text)[:40]}"
    if splits:
        answer = questions.assume(key, f"{listed.where}: {quoted} is read as", splits[0], options)
    else:
        question = f"{listed.where}: there is no {kind} called {quoted}."
        answer = questions.choose(key, question, options, like=text)
    return answer.split(", ")


def with_listed_stats(
    player: Player, listed: Listed, questions: ImportQuestions, rules: Rules, *, are_current: bool
) -> Player:
    """Returns the player with the file's stats.

    Where one disagrees with his skills and injuries, the coach is asked which is right.
    """
    for stat, written in listed.stats.items():
        gained, lost = team_imports.unexplained(player, {stat: written})
        if not (gained or lost):
            continue
        label = stat.upper()
        worked_out = getattr(player, stat)
        key = f"{stat}-{plain(listed.where)}"
        options = {"listed": f"{label} {worked_out}, going by his skills and injuries"}
        changed = team_imports.with_career(player, gained, lost, rules)
        if getattr(changed, stat) != written:
            question = f"{listed.where}: no {player.position.name} can have {label} {written}."
            questions.choose(key, question, options)
            continue
        options["stats"] = f"{label} {written}, so he has {_in_words([*gained, *lost])} as well"
        question = (
            f"{listed.where}: {player.name} is down as {label} {written}, "
            f"but his skills and injuries make it {worked_out}."
        )
        # Many sheets print a position's stats, and change only some of them or none.
        is_believed = are_current or written != getattr(player.position, stat)
        likeliest = "stats" if is_believed else "listed"
        if questions.assume(key, question, likeliest, options) == "stats":
            player = changed
    return player


def _in_words(changes: Sequence[Improvement | Injury]) -> str:
    return " and ".join(map(str, changes))


def without_columns(listed: Listed, columns: Sequence[Mapping[str, Sequence[str]]]) -> Listed:
    """Takes away what these columns, each by row, added to his skills."""
    skills = list(listed.skills)
    for column in columns:
        for item in column.get(listed.where, ()):
            skills.remove(item)
    return listed.but(skills=tuple(skills))
