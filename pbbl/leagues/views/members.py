"""The members' page, with invite links, roles and password links."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done, page_of, posted, refusals_on, render_form
from pbbl.leagues import password_links
from pbbl.leagues.access import FORM, POST, Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.edit_views import edit_view
from pbbl.leagues.forms import ContactForm, GuestForm
from pbbl.leagues.models import Member
from pbbl.leagues.pages import actor
from pbbl.leagues.services import joining
from pbbl.leagues.services.members import (
    add_guest,
    require_another_commissioner,
    require_say_over_contact,
    set_commissioner,
    set_contact,
)

MEMBERS_A_PAGE = 32


@league_view(Access.MEMBER, FORM)
def members(request: LeagueRequest) -> HttpResponse:
    form = GuestForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            guest = add_guest(**actor(request), **form.cleaned_data)
            return done(request, f"{guest} is added. You can make a team for him.", request.path)
    invite = request.league.invites.filter(is_revoked=False).first()
    return render_form(
        request,
        "leagues/members.html",
        form,
        page=page_of(request, request.league.roll_call().prefetch_related("teams"), MEMBERS_A_PAGE),
        invite_url=invite and public_origin(request) + invite.get_absolute_url(),
        returning=request.league.members.exclude(return_request="").order_by(
            "-return_request", "name"
        ),
    )


@league_view(Access.MEMBER, FORM)
@edit_view
def contact(request: LeagueRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.league.roll_call(), pk=member_id)
    require_say_over_contact(request.member, member)
    form = ContactForm(posted(request), initial=vars(member))
    if form.is_valid():
        with refusals_on(form):
            set_contact(**actor(request), member=member, **form.cleaned_data)
            return done(request, "Saved.", request.league.url("members"), form)
    return render_form(request, "leagues/contact.html", form, whose=member)


@league_view(Access.COMMISSIONER, POST)
def make_invite(request: LeagueRequest) -> HttpResponse:
    joining.make_invite(**actor(request))
    return done(request, "The new invite link is ready.", request.league.url("members"))


@league_view(Access.COMMISSIONER, POST)
def revoke_invite(request: LeagueRequest) -> HttpResponse:
    if not is_confirmed(request):
        loss = "Nobody can join by this link again. You can make a new one, and share that."
        return ask_first(request, "Revoke the invite link?", [loss], button="Revoke it")
    joining.revoke_invite(**actor(request))
    return done(request, "The invite link no longer works.", request.league.url("members"))


@league_view(Access.COMMISSIONER, POST)
def set_role(request: LeagueRequest, member_id: int) -> HttpResponse:
    member = get_object_or_404(request.league.members, pk=member_id)
    appointed = request.POST.get("role") == "commissioner"
    if member.is_commissioner and not appointed and not is_confirmed(request):
        return _ask_before_standing_down(request, member)
    set_commissioner(**actor(request), member=member, is_commissioner=appointed)
    message = f"{member} is {'now' if appointed else 'no longer'} a commissioner."
    return done(request, message, request.league.url("members"))


def _ask_before_standing_down(request: LeagueRequest, member: Member) -> HttpResponse:
    require_another_commissioner(member)
    if member == request.member:
        loss = (
            "You lose Admin, and can no longer rule or act for other coaches. "
            "Only another commissioner can appoint you again."
        )
        return ask_first(request, "Stand down as commissioner?", [loss], button="Stand down")
    loss = f"{member} loses Admin, and can no longer rule or act for other coaches."
    return ask_first(request, f"Stand {member} down?", [loss], button="Stand him down")


@never_cache
@league_view(Access.COMMISSIONER, POST)
def password_link(request: LeagueRequest, member_id: int) -> HttpResponse:
    who = actor(request)
    member = get_object_or_404(request.league.members, pk=member_id)
    password_links.issue_password_link(**who, member=member)
    secret = password_links.secret_for(who["by"], member)
    path = reverse("new_password", args=[secret])
    context = {"holder": member, "link": public_origin(request) + path}
    return render(request, "leagues/password_link.html", context)
