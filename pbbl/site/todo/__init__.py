"""The to-do lists of a coach and of a commissioner."""

from collections.abc import Sequence
from itertools import islice
from threading import Lock

from cachetools import LRUCache, cached

from pbbl.leagues import versions
from pbbl.leagues.models import League, Member
from pbbl.leagues.todo import Task
from pbbl.leagues.together import together
from pbbl.site.todo import coach, commissioner, seasons

DUTIES_ON_THE_FRONT_PAGE = 4
LISTS_KEPT = 1_000  # In each process.


def in_each_league(members: Sequence[Member]) -> dict[Member, list[Task]]:
    if not members:
        return {}
    leagues = [member.league for member in members]
    return coach.tasks_for(members, together(seasons.questions(leagues) | coach.questions(members)))


@cached(LRUCache(LISTS_KEPT), key=lambda m: (m.pk, versions.current(m.league)), lock=Lock())
def _kept_list(member: Member) -> tuple[Task, ...]:
    """Only a coach's: a commissioner's also shows failures, which are not acts."""
    return tuple(in_each_league([member])[member])


def for_the_front_page(member: Member) -> dict[str, object]:
    if not member.is_commissioner:
        return {"tasks": _kept_list(member)}
    league = member.league
    asked = seasons.questions([league]) | coach.questions([member]) | commissioner.questions(league)
    answers = together(asked)
    steps = commissioner.checklist(league, answers)
    duties = () if steps else islice(commissioner.inbox(league, answers), DUTIES_ON_THE_FRONT_PAGE)
    own = coach.tasks_for([member], answers)[member]
    places = {task.url for task in own}  # His own match is on both lists.
    return _setting_up(steps) | {"tasks": own + [each for each in duties if each.url not in places]}


def for_the_inbox(league: League) -> dict[str, object]:
    answers = together(seasons.questions([league]) | commissioner.questions(league))
    steps = commissioner.checklist(league, answers)
    return _setting_up(steps) | {"tasks": list(commissioner.inbox(league, answers))}


def _setting_up(steps: list[Task]) -> dict[str, object]:
    return {"checklist": steps, "next_step": next((e for e in steps if not e.is_done), None)}
