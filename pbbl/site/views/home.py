"""The pages outside any league."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from pbbl.accounts import services
from pbbl.accounts.models import SiteSettings, User
from pbbl.accounts.refusals import Forbidden
from pbbl.leagues.access import FORM
from pbbl.leagues.models import League
from pbbl.leagues.pages import done, posted, render_form
from pbbl.site.forms import SiteForm
from pbbl.site.todo.coach import tasks_for


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    own = (
        League.objects.filter(members__user=user)
        if isinstance(user, User)
        else League.objects.none()
    )
    memberships = user.memberships.select_related("league") if isinstance(user, User) else ()
    context = {
        "own": [(member.league, tasks_for(member)) for member in memberships],
        "public": League.objects.filter(is_public=True).exclude(pk__in=own).order_by("name")[:100],
        "is_new": services.site_is_new(),
        "may_found": services.may_found_league(user),
        "is_owner": services.owns_site(user),
    }
    return render(request, "site/home.html", context)


@login_required
@require_safe
def arrive(request: HttpRequest) -> HttpResponse:
    """After signing in, a coach with one league goes straight to it."""
    leagues = list(League.objects.filter(members__user=request.user.pk)[:2])
    return redirect(leagues[0] if len(leagues) == 1 else "home")


@login_required
@require_http_methods(FORM)
def site_settings(request: HttpRequest) -> HttpResponse:
    if not isinstance(request.user, User) or not services.owns_site(request.user):
        raise Forbidden("Only the site's owner can change its settings.")
    chosen = User.objects.filter(may_found_leagues=True).values_list("username", flat=True)
    initial = {"founders": SiteSettings.objects.get().founders, "chosen": "\n".join(chosen)}
    form = SiteForm(posted(request), initial=initial)
    if form.is_valid():
        services.set_founders(by=request.user, **form.cleaned_data)
        return done(request, "Saved.", reverse("home"))
    return render_form(request, "site/settings.html", form)
