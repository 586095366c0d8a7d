"""The view of an `EditForm` compares and saves under one lock, and saves once."""

from functools import wraps
from typing import ParamSpec, TypeVar

from django.db import models, transaction
from django.http import HttpRequest, HttpResponse

from pbbl.leagues.access import LeagueRequest, View
from pbbl.leagues.acts import locked
from pbbl.leagues.models import League
from pbbl.leagues.pages import done, form_token, is_an_edit

P = ParamSpec("P")
M = TypeVar("M", bound=models.Model)


def edit_view(view: View[P]) -> View[P]:
    """Goes under `league_view`. A POST holds the league's lock before it reads anything."""

    @wraps(view)
    def in_turn(request: LeagueRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            leagues = League.objects.select_for_update(no_key=True)
            request.league.refresh_from_db(from_queryset=leagues)
            # A double tap would otherwise meet its own first save as a newer change.
            if link := _where_it_was_saved(request):
                return done(request, "That is saved already.", link)
            return view(request, *args, **kwargs)

    return in_turn


def for_editing(request: HttpRequest, row: M) -> M:
    """On a POST, a fresh and locked copy: for a row that acts change without the league's lock."""
    return locked(row) if request.method == "POST" else row


def _where_it_was_saved(request: LeagueRequest) -> str:
    """The link of the act that this very POST has made before, or nothing."""
    if not is_an_edit(request):
        return ""
    token = str(form_token(request))
    first = request.league.acts.filter(by=request.member, key__contains=token).first()
    if first is None:
        return ""
    return first.link or request.path
