"""The to-do lists of a coach and of a commissioner, for the pages that show them."""

from collections.abc import Sequence
from itertools import islice

from pbbl.leagues.kept_pages import kept_value
from pbbl.leagues.models import League, Member
from pbbl.leagues.todo import Task
from pbbl.site.todo import coach, commissioner
from pbbl.site.todo.seasons import latest_seasons

DUTIES_ON_THE_FRONT_PAGE = 4


def in_each_league(members: Sequence[Member]) -> dict[Member, list[Task]]:
    """Returns what each member has to do as a coach."""
    if not members:
        return {}
    lists = coach.CoachLists(members)
    return {member: lists.tasks_for(member) for member in members}


def for_the_front_page(member: Member) -> dict[str, object]:
    """Returns the context of "Your next move": his own tasks, then a commissioner's first few."""
    league = member.league
    own = kept_value(league, f"todo-{member.pk}", lambda: in_each_league([member])[member])
    if not member.is_commissioner:
        return {"tasks": own}
    # Duties are not kept: a job or a delivery can fail without changing the league's version.
    latest = latest_seasons([league])[league.pk]
    if steps := commissioner.checklist(league, latest.season):
        return _checklist_context(steps) | {"tasks": own}
    duties = islice(commissioner.inbox(league, latest), DUTIES_ON_THE_FRONT_PAGE)
    listed = {task.url for task in own}  # His own match is on both lists.
    return {"tasks": own + [duty for duty in duties if duty.url not in listed]}


def for_the_inbox(league: League) -> dict[str, object]:
    """Returns the context of the inbox: every duty, and a new league's checklist."""
    latest = latest_seasons([league])[league.pk]
    steps = commissioner.checklist(league, latest.season)
    return _checklist_context(steps) | {"tasks": list(commissioner.inbox(league, latest))}


def _checklist_context(steps: list[Task]) -> dict[str, object]:
    next_step = next((step for step in steps if not step.is_done), None)
    return {"checklist": steps, "next_step": next_step}
