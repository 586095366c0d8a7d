"""The site owner's pages for what no commissioner can put right."""

from django.contrib.auth.decorators import login_required
from django.db.models import Count, Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from matches.models import Result
from pbbl.accounts.services import require_owner
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, form_token, page_of, posted, refusals_on, render_form
from pbbl.leagues.access import FORM
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.models import League, Member
from pbbl.leagues.password_links import issue_owners_link
from pbbl.site import ownership
from pbbl.site.owner_forms import PasswordLinkForm, RemoveLeagueForm

LEAGUES_A_PAGE = 30


@never_cache
@login_required
@require_http_methods(FORM)
def password_link(request: HttpRequest) -> HttpResponse:
    owner = require_owner(request.user)
    form = PasswordLinkForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            account = form.cleaned_data["account"]
            secret = issue_owners_link(by=owner, key=form_token(request), account=account)
            link = public_origin(request) + reverse("new_password", args=[secret])
            return render(request, "site/password_link.html", {"holder": account, "link": link})
    return render_form(request, "site/password_link.html", form)


@login_required
@require_safe
def leagues(request: HttpRequest) -> HttpResponse:
    owner = require_owner(request.user)
    commissioners = Member.objects.filter(is_commissioner=True, user__isnull=False)
    every = (
        League.objects.annotate(team_count=Count("teams"))
        .prefetch_related(Prefetch("members", commissioners.order_by("name"), to_attr="run_by"))
        .order_by("name", "id")
    )
    context = {
        "page": page_of(request, every, LEAGUES_A_PAGE),
        "own_ids": set(commissioners.filter(user=owner).values_list("league", flat=True)),
    }
    return render(request, "site/leagues.html", context)


@login_required
@require_POST
def take_over(request: HttpRequest, address: str) -> HttpResponse:
    owner = require_owner(request.user)
    league = get_object_or_404(League, slug=address)
    if not is_confirmed(request):
        consequences = [
            "You become one of its commissioners. Any others stay, and are told.",
            "Every member can read of it in the league's log, for good.",
        ]
        return ask_first(request, f"Take over {league}?", consequences, button="Take it over")
    ownership.take_over_league(by=owner, league=league)
    return done(request, f"You are a commissioner of {league}.", league.url("members"))


@login_required
@require_http_methods(FORM)
def remove(request: HttpRequest, address: str) -> HttpResponse:
    owner = require_owner(request.user)
    league = get_object_or_404(League, slug=address)
    form = RemoveLeagueForm(posted(request), league=league)
    if form.is_valid():
        with refusals_on(form):
            ownership.remove_league(by=owner, league=league)
            return done(request, f"{league} is removed.", reverse("site_leagues"))
    return render_form(
        request,
        "site/remove_league.html",
        form,
        doomed=league,
        teams=league.teams.count(),
        results=Result.objects.filter(fixture__season__league=league).count(),
        members=league.roll_call().count(),
    )
