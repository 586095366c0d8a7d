from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from pbbl.accounts.models import User
from pbbl.accounts.refusals import Forbidden
from pbbl.accounts.services import may_found_league
from pbbl.leagues import services
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.forms import FoundLeagueForm, LeagueForm
from pbbl.leagues.models import Invite
from pbbl.leagues.pages import actor, done, form_token, posted, refusals_on, render_form
from pbbl.rules.presets import PRESETS

ACTS_A_PAGE = 50


@login_required
@require_http_methods(FORM)
def found(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    if not may_found_league(request.user):
        raise Forbidden("Only the site's owner, and those he names, can found a league here.")
    form = FoundLeagueForm(posted(request))
    if form.is_valid():
        rules = PRESETS[form.cleaned_data.pop("preset")].rules
        with refusals_on(form):
            league = services.found_league(
                by=request.user, key=form_token(request), rules=rules, **form.cleaned_data
            )
            return done(request, f"{league} is founded.", league.get_absolute_url())
    return render_form(request, "leagues/found.html", form)


@require_http_methods(FORM)
def join(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """The token is the permission, so this is the one league page that an outsider may open."""
    invites = Invite.objects.select_related("league")
    invite = invites.filter(league__slug=slug, token=token, is_revoked=False).first()
    if invite is None:
        return render(request, "leagues/invite_gone.html", status=404)
    league, user = invite.league, request.user
    if isinstance(user, User) and league.members.filter(user=user).exists():
        return redirect(league)
    if request.method != "POST":
        return render(request, "leagues/join.html", {"invite": invite})
    if not isinstance(user, User):
        return redirect_to_login(request.path)
    services.join_league(by=user, invite=invite)
    return done(request, f"Welcome to {league}. Now make your team.", league.url("new_team"))


@league_view(Access.MEMBER)
def members(request: LeagueRequest) -> HttpResponse:
    invite = request.league.invites.filter(is_revoked=False).first()
    context = {
        "members": request.league.members.order_by("name").prefetch_related("teams"),
        "invite_url": invite and request.build_absolute_uri(invite.get_absolute_url()),
    }
    return render(request, "leagues/members.html", context)


@league_view(Access.COMMISSIONER, POST)
def make_invite(request: LeagueRequest) -> HttpResponse:
    services.make_invite(**actor(request))
    return done(request, "The new invite link is ready.", request.league.url("members"))


@league_view(Access.COMMISSIONER, POST)
def revoke_invite(request: LeagueRequest) -> HttpResponse:
    services.revoke_invite(**actor(request))
    return done(request, "The invite link no longer works.", request.league.url("members"))


@league_view(Access.COMMISSIONER, POST)
def set_role(request: LeagueRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.league.members, pk=member_id)
    appointed = request.POST.get("role") == "commissioner"
    services.set_commissioner(**actor(request), member=member, is_commissioner=appointed)
    message = f"{member} is {'now' if appointed else 'no longer'} a commissioner."
    return done(request, message, request.league.url("members"))


@league_view(Access.COMMISSIONER, FORM)
def details(request: LeagueRequest) -> HttpResponse:
    league = request.league
    form = LeagueForm(posted(request), initial={"name": league.name, "is_public": league.is_public})
    if form.is_valid():
        services.edit_league(**actor(request), **form.cleaned_data)
        return done(request, "Saved.", league.url("league_details"))
    return render_form(request, "leagues/details.html", form)


@league_view(Access.MEMBER)
def log(request: LeagueRequest) -> HttpResponse:
    # Taps in a match have no summary here: the match's own timeline shows them.
    acts = request.league.acts.exclude(summary="").select_related("by").order_by("-id")
    page = Paginator(acts, ACTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "leagues/log.html", {"page": page})


@league_view(Access.COMMISSIONER, POST)
def retry_jobs(request: LeagueRequest) -> HttpResponse:
    services.retry_failed_jobs(**actor(request))
    return done(request, "Trying again.", request.league.url("manage_season"))
