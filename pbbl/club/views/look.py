"""The page for a league's colour, logo and banner, and the two pictures."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import render

from pbbl.club.forms import BannerForm, ColourForm, LogoForm
from pbbl.club.services.look import change_look
from pbbl.core import uploads
from pbbl.core.views import done
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.pages import actor

# Each has a form of its own, so that a stale page changes only what was sent.
_FORMS: dict[str, type[forms.Form]] = {"colour": ColourForm, "logo": LogoForm, "banner": BannerForm}
_SITES_OWN: dict[str, Any] = {"colour": "", "logo": b"", "banner": b""}


@league_view(Access.COMMISSIONER, FORM)
def look(request: LeagueRequest) -> HttpResponse:
    league = request.league
    if (dropped := request.POST.get("drop")) in _SITES_OWN:
        change_look(**actor(request), **{dropped: _SITES_OWN[dropped]})
        return done(request, "Removed.", request.path)
    shown = {}
    initial = {"colour": league.colour or league.palette.turf}
    for name, form_class in _FORMS.items():
        is_sent = request.POST.get("change") == name
        form = form_class(request.POST, request.FILES) if is_sent else form_class(initial=initial)
        if form.is_valid():
            change_look(**actor(request), **form.cleaned_data)
            return done(request, "Saved.", request.path)
        shown[name] = form
    parts = [(name, form, getattr(league, name)) for name, form in shown.items()]
    has_errors = any(form.errors for form in shown.values())
    return render(request, "club/look.html", {"parts": parts}, status=422 if has_errors else 200)


@league_view(Access.READER)
def logo(request: LeagueRequest) -> HttpResponse:
    return uploads.serve(request.league.logo)


@league_view(Access.READER)
def banner(request: LeagueRequest) -> HttpResponse:
    return uploads.serve(request.league.banner)
