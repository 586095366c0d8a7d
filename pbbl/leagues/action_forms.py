"""A page with several small forms, each of which calls one service."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from pbbl.core.views import done, refusals_on
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.pages import actor

# Names the form that was sent. Pages that are open during an upgrade hold it.
SENT_FORM = "errand"


@dataclass(frozen=True)
class ActionForm:
    """One of a page's several small forms. Its fields are the rest of its service's arguments."""

    title: str
    form: BaseForm
    service: Callable[..., object]
    arguments: Mapping[str, object]
    button: str = "Make the change"
    note: str = ""
    is_folded: bool = False  # Until it is wanted.


def posted_to(request: HttpRequest, prefix: str) -> dict[str, Any]:
    """Returns the arguments that make an action's form, bound only if it was the one sent."""
    return {
        "data": request.POST if request.POST.get(SENT_FORM) == prefix else None,
        "prefix": prefix,
    }


def action_forms_page(
    request: LeagueRequest, template: str, actions: list[ActionForm], then: str, **context: Any
) -> HttpResponse:
    for action in actions:
        if action.form.is_valid():
            with refusals_on(action.form):
                action.service(**actor(request), **action.arguments, **action.form.cleaned_data)
                act = request.league.acts.filter(by=request.member).latest("id")
                return done(request, act.summary or f"{action.title}: done.", then, action.form)
    status = 422 if any(action.form.errors for action in actions) else 200
    return render(request, template, {"actions": actions, **context}, status=status)
