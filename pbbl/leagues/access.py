"""Who may open a league's page. Every such view declares it with `league_view`."""

from collections.abc import Callable
from enum import Enum
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseNotAllowed,
    HttpResponseRedirect,
)
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from pbbl.core.refusals import Forbidden, Refused
from pbbl.core.reposting import previous_page
from pbbl.leagues.models import League, Member

P = ParamSpec("P")

GET = ("GET", "HEAD")
POST = ("POST",)
FORM = GET + POST


class Access(Enum):
    READER = "anyone who may read the league"
    MEMBER = "a member"
    COMMISSIONER = "a commissioner"


class LeagueRequest(HttpRequest):
    league: League
    member: Member | None
    htmx: HtmxDetails


View = Callable[Concatenate[LeagueRequest, P], HttpResponse]


def league_view(
    access: Access, methods: tuple[str, ...] = GET
) -> Callable[[View[P]], Callable[..., HttpResponse]]:
    def decorate(view: View[P]) -> Callable[..., HttpResponse]:
        @wraps(view)
        def guarded(
            request: LeagueRequest, slug: str, *args: P.args, **kwargs: P.kwargs
        ) -> HttpResponse:
            response = _turn_away(request, slug, access, methods)
            if response is None:
                try:
                    with timezone.override(request.league.time_zone):
                        response = view(request, *args, **kwargs)
                except Forbidden:
                    raise
                except Refused as refusal:  # From a bare button, which has no form to show it in.
                    messages.error(request, str(refusal))
                    response = HttpResponseRedirect(previous_page(request))
            if request.htmx and response.status_code == 302:
                response = HttpResponseClientRedirect(response["Location"])
            patch_vary_headers(response, ["HX-Request"])
            if not response.has_header("Cache-Control"):
                patch_cache_control(response, private=True, no_cache=True)
            return response

        return guarded

    return decorate


def _turn_away(
    request: LeagueRequest, slug: str, access: Access, methods: tuple[str, ...]
) -> HttpResponse | None:
    member = None
    if request.user.is_authenticated:
        memberships = Member.objects.select_related("league__version")
        member = memberships.filter(league__slug=slug, user=request.user).first()
    public = League.objects.select_related("version")
    league = member.league if member else public.filter(slug=slug, is_public=True).first()

    lost_a_live_page = request.htmx and league is None
    sent_a_form = request.method in POST and request.method in methods
    needs_an_account = access is not Access.READER or sent_a_form or lost_a_live_page
    if needs_an_account and not request.user.is_authenticated:
        is_page = request.method in GET and not request.htmx
        return redirect_to_login(request.get_full_path() if is_page else previous_page(request))
    if league is None:  # From outside, a members-only league looks like no league at all.
        raise Http404
    request.league = league
    request.member = member
    if request.method not in methods:
        return HttpResponseNotAllowed(methods)
    if access is not Access.READER and member is None:
        raise Forbidden(f"Only members of {league} can do that. Ask for an invite link.")
    if access is Access.COMMISSIONER and not (member and member.is_commissioner):
        raise Forbidden("Only a commissioner can do that.")
    return None
