"""The page where a member reads his notifications, and chooses which he gets."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect

from pbbl.core.views import done, posted, refusals_on, render_form
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.pages import actor
from pbbl.press.forms import SubscriptionForm
from pbbl.press.models import Notification, Subscription
from pbbl.press.services import subscriptions

SHOWN = 50


@league_view(Access.MEMBER, FORM)
@edit_view
def page(request: LeagueRequest) -> HttpResponse:
    who = actor(request)
    if "code" in request.POST:
        subscriptions.confirm_email(**who, code=request.POST["code"])
        return done(request, "Your address is confirmed.", request.path)
    wishes = Subscription.objects.filter(member=who["by"]).first() or Subscription()
    kinds = Notification.Kind.values
    initial = {
        "shown": [kind for kind in kinds if kind not in wishes.hidden],
        "mailed": wishes.mailed if wishes.email else kinds,
        "email": wishes.email,
    }
    form = SubscriptionForm(posted(request), initial=initial)
    if form.is_valid():
        with refusals_on(form):
            subscriptions.subscribe(**who, **form.cleaned_data)
            return done(request, "Saved.", request.path, form)
    told = list(who["by"].notifications.filter(is_shown=True).order_by("-id")[:SHOWN])
    return render_form(request, "press/notifications.html", form, told=told, wishes=wishes)


@league_view(Access.MEMBER, POST)
def read(request: LeagueRequest, notification_id: int) -> HttpResponse:
    who = actor(request)
    only_that = "all" not in request.POST
    told = get_object_or_404(who["by"].notifications, pk=notification_id)
    subscriptions.mark_read(**who, up_to=told.pk, only_that=only_that)
    return redirect(told.link if only_that else request.league.url("notifications"))
