"""The feeds, at their open and their secret addresses, and the page that lists them."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from matches.models import Competition
from pbbl.competition.queries import released_competitions
from pbbl.core.confirmation import ask_first, is_confirmed
from pbbl.core.views import done
from pbbl.leagues.access import FORM, Access, LeagueRequest, league_view
from pbbl.leagues.addresses import public_origin
from pbbl.leagues.kept_files import kept_file
from pbbl.leagues.models import League, Season
from pbbl.leagues.pages import actor
from pbbl.press.models import FeedKey
from pbbl.press.services.subscriptions import renew_feed_key, revoke_feed_keys
from pbbl.site import feeds


def _feed(request: HttpRequest, league: League, kind: str, team_id: int | None) -> HttpResponse:
    origin = public_origin(request)
    asked = request.GET.get("competition", "")[:9]
    narrowed = f"?competition={asked}" if asked else ""

    def competition() -> Competition | None:
        if not asked:
            return None
        return get_object_or_404(
            released_competitions(league), pk=int(asked) if asked.isdecimal() else 0
        )

    if kind == "atom":
        # The feed names it, and it may be one member's secret.
        address = origin + request.path + narrowed
        return kept_file(
            league, address, lambda: feeds.atom(league, origin, address, competition())
        )

    def draw_calendar() -> HttpResponse:
        team = None if team_id is None else get_object_or_404(league.teams, pk=team_id)
        return feeds.calendar(league, origin, team, competition())

    return kept_file(league, f"{origin} calendar of team {team_id}{narrowed}", draw_calendar)


@league_view(Access.READER)
def open_feed(request: LeagueRequest, kind: str, team_id: int | None = None) -> HttpResponse:
    return _feed(request, request.league, kind, team_id)


@require_safe
@never_cache
def secret_feed(
    request: HttpRequest, token: str, kind: str, team_id: int | None = None
) -> HttpResponse:
    """The token is the permission, for as long as its member is one."""
    keys = FeedKey.objects.filter(member__user__isnull=False, member__was_removed=False)
    key = get_object_or_404(keys.select_related("member__league__version"), token=token)
    return _feed(request, key.member.league, kind, team_id)


@league_view(Access.READER, FORM)
def follow(request: LeagueRequest) -> HttpResponse:
    league = request.league
    if request.method == "POST":
        return _change_addresses(request)
    key = None if league.is_public else FeedKey.objects.filter(member=request.member).first()

    def address(name: str, *args: int) -> str:
        path = (
            reverse(f"secret_{name}", args=[key.token, *args]) if key else league.url(name, *args)
        )
        return public_origin(request) + path

    teams = league.teams.filter(is_retired=False).only("name", "league").order_by("name")
    addresses = [
        ("Reports and news, for a feed reader", address("atom_feed")),
        ("Every fixture, for a calendar", address("calendar_feed")),
        *((f"The fixtures of {team}", address("team_calendar_feed", team.pk)) for team in teams),
    ]
    current = released_competitions(league).exclude(season__status=Season.Status.CLOSED)
    for each in current.filter(shares_its_season=True):
        addresses += [
            (f"The reports of {each}", f"{address('atom_feed')}?competition={each.pk}"),
            (f"The fixtures of {each}", f"{address('calendar_feed')}?competition={each.pk}"),
        ]
    context = {
        "addresses": addresses if league.is_public or key else [],
        "has_key": key is not None,
    }
    return render(request, "site/follow.html", context)


def _change_addresses(request: LeagueRequest) -> HttpResponse:
    who = actor(request)
    everyone = request.POST.get("revoke") == "everyone"
    if not is_confirmed(request):
        loss = "Every calendar and feed reader that follows one of them stops, until given another."
        if everyone and who["by"].is_commissioner:
            return ask_first(request, "End every member's addresses?", [loss], button="End them")
        if not everyone and FeedKey.objects.filter(member=who["by"]).exists():
            return ask_first(request, "End your present addresses?", [loss], button="End them")
    if "revoke" in request.POST:
        revoke_feed_keys(**who, everyone=everyone)
        return done(request, "Revoked. Those addresses no longer work.", request.path)
    renew_feed_key(**who)
    return done(request, "These are your addresses. Any older ones no longer work.", request.path)
