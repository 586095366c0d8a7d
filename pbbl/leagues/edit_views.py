"""The view of an `EditForm` compares and saves under one lock, and saves once."""

from functools import wraps
from typing import ParamSpec

from django.http import HttpResponse

from pbbl.core.views import done, form_token, is_an_edit
from pbbl.leagues.access import LeagueRequest, View
from pbbl.leagues.acts import fresh
from pbbl.leagues.locks import league_lock

P = ParamSpec("P")


def edit_view(view: View[P]) -> View[P]:
    """Makes a view take the league's lock before it reads for an edit.

    Put it under `league_view`.
    """

    @wraps(view)
    def in_turn(request: LeagueRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not is_an_edit(request):
            return view(request, *args, **kwargs)
        with league_lock(request.league.pk):
            request.league = fresh(request.league)
            # A double tap would otherwise meet its own first save as a newer change.
            if link := _where_it_was_saved(request):
                return done(request, "That is saved already.", link)
            return view(request, *args, **kwargs)

    return in_turn


def _where_it_was_saved(request: LeagueRequest) -> str:
    """The link of the act that this very POST has made before, or nothing."""
    token = str(form_token(request))
    first = request.league.acts.filter(by=request.member, key__contains=token).first()
    if first is None:
        return ""
    return first.link or request.path
