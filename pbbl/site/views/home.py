"""The pages outside any league."""

from allauth.decorators import rate_limit
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from pbbl.accounts import services
from pbbl.accounts.models import SiteSettings, User
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM
from pbbl.leagues.models import League
from pbbl.site import leaving, returning, todo, unsent_forms
from pbbl.site.forms import DeleteAccountForm, SiteForm


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    own = (
        League.objects.filter(members__user=user)
        if isinstance(user, User)
        else League.objects.none()
    )
    members = list(user.memberships.select_related("league")) if isinstance(user, User) else []
    context = {
        "own": [(member.league, tasks) for member, tasks in todo.in_each_league(members).items()],
        "public": League.objects.filter(is_public=True).exclude(pk__in=own).order_by("name")[:100],
        "asked": returning.requests_of(user) if isinstance(user, User) else [],
        "is_new": services.site_is_new(),
        "may_found": services.may_found_league(user),
        "is_owner": services.owns_site(user),
    }
    return render(request, "site/home.html", context)


@login_required
@require_safe
def arrive(request: HttpRequest) -> HttpResponse:
    """After signing in, a coach with one league goes straight to it, unless a form waits."""
    if keys := list(unsent_forms.waiting(request)):
        return redirect("unsent_form", keys[-1])
    leagues = list(League.objects.filter(members__user=request.user.pk)[:2])
    return redirect(leagues[0] if len(leagues) == 1 else "home")


@login_required
@require_safe
def admin(request: HttpRequest) -> HttpResponse:
    """Leads a commissioner to his league's Admin, or lets him pick among several."""
    his_own = League.objects.filter(members__user=request.user.pk, members__is_commissioner=True)
    leagues = list(his_own.order_by("name"))
    if len(leagues) == 1:
        return redirect(leagues[0].url("inbox"))
    context = {
        "addresses": [(league, league.url("inbox")) for league in leagues],
        "is_owner": services.owns_site(request.user),
    }
    return render(request, "site/admin.html", context)


@login_required
@require_http_methods(FORM)
def site_settings(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _site_settings(request)
    with transaction.atomic():  # The form compares and saves under one lock.
        SiteSettings.objects.select_for_update().get()
        return _site_settings(request)


def _site_settings(request: HttpRequest) -> HttpResponse:
    owner = services.require_owner(request.user)
    chosen = User.objects.filter(may_found_leagues=True).values_list("username", flat=True)
    initial = {"founders": SiteSettings.objects.get().founders, "chosen": "\n".join(chosen)}
    form = SiteForm(posted(request), initial=initial)
    if form.is_valid():
        heir = form.cleaned_data["heir"]
        if heir and heir != owner and not is_confirmed(request):
            loss = f"You stop being its owner at once, and only {heir} can hand it back."
            return ask_first(request, f"Hand the site to {heir}?", [loss], button="Hand it over")
        services.edit_site(by=owner, **form.cleaned_data)
        return done(request, "Saved.", reverse("home"), form)
    return render_form(request, "site/settings.html", form)


@login_required
@require_http_methods(FORM)
@rate_limit(action="reauthenticate")  # type: ignore[untyped-decorator]
def delete_account(request: HttpRequest) -> HttpResponse:
    user = User.objects.get(pk=request.user.pk or 0)
    form = DeleteAccountForm(posted(request), user=user)
    if form.is_valid():
        with refusals_on(form):
            leaving.delete_account(user=user, with_writing=form.cleaned_data["with_writing"])
            logout(request)
            return done(request, "Your account is deleted.", reverse("home"))
    return render_form(
        request,
        "account/delete.html",
        form,
        obstacles=leaving.obstacles(user),
        left_behind=leaving.leagues_run_alone(user),
        owner=services.site_owner(),
    )
