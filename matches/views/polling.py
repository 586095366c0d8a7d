"""Telling a screen whether its match has changed. On a match night, most requests are these."""

from threading import Lock

from cachetools import TTLCache
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django_htmx.middleware import HtmxDetails

from matches.models import Fixture, Match
from matches.queries import fixtures_of
from matches.views.console import live_match, render_console
from pbbl.leagues.access import GET, Access, LeagueRequest, league_view

# Written out, because the ORM takes longer to build it than the rest of a poll does to run.
_STAMPED = ", ".join(f"played.{column}" for column in Match.STAMPED)
_STAMP = f"""
    SELECT league.is_public, fixture.status, {_STAMPED}
    FROM matches_fixture fixture
    LEFT JOIN matches_match played ON played.fixture_id = fixture.id AND played.status = 'live'
    JOIN leagues_season season ON season.id = fixture.season_id
    JOIN leagues_league league ON league.id = season.league_id
    WHERE fixture.id = %s AND league.slug = %s
"""

# What spectators see, by the match's stamp. They all ask within a few seconds of a change.
_watched: TTLCache[str, bytes] = TTLCache(4_000_000, ttl=10, getsizeof=len)
_lock = Lock()


def _stamp_of(slug: str, fixture_id: int) -> tuple[bool, str | None]:
    """Whether anyone may see the match, and its stamp: empty before it, and None after it."""
    with connection.cursor() as cursor:
        cursor.execute(_STAMP, [fixture_id, slug])
        row = cursor.fetchone()
    is_public, status, *stamped = row or (False, None)
    if status == Fixture.Status.LIVE:
        return bool(is_public), Match.stamp_of(stamped)
    return bool(is_public), "" if status == Fixture.Status.OPEN else None


def poll(request: LeagueRequest, slug: str, fixture_id: int, is_watching: bool) -> HttpResponse:
    """Answers 204 if the match has not changed, and otherwise with its console.

    In a public league, an answer that is the same for everyone is given without looking up who
    asks.
    """
    is_public, stamp = _stamp_of(slug, fixture_id)
    if is_public and request.method in GET and (ready := _ready(request, stamp, is_watching)):
        ready["Cache-Control"] = "private, no-cache"
        return ready
    return _for_a_reader(request, slug, fixture_id, stamp=stamp, is_watching=is_watching)


def _ready(request: LeagueRequest, stamp: str | None, is_watching: bool) -> HttpResponse | None:
    if stamp is None:
        return None
    if request.GET.get("seen") == stamp:
        return HttpResponse(status=204)
    with _lock:
        drawn = _watched.get(stamp) if is_watching else None
    return HttpResponse(drawn) if drawn else None


@league_view(Access.READER)
def _for_a_reader(
    request: LeagueRequest, fixture_id: int, stamp: str | None, is_watching: bool
) -> HttpResponse:
    if ready := _ready(request, stamp, is_watching):
        return ready
    # `seen` is empty from a page that waits for the start.
    match = live_match(request, fixture_id) if stamp and request.GET.get("seen") else None
    if match is None:
        fixture = get_object_or_404(fixtures_of(request.league), pk=fixture_id)
        return redirect(request.league.url("match", fixture.pk))
    if not is_watching:
        return render_console(request, match)
    response = render_console(_as_any_spectator(request), match)
    with _lock:
        _watched[match.stamp] = response.content
    return response


def _as_any_spectator(request: LeagueRequest) -> LeagueRequest:
    """Returns an htmx request for the same address, with no user, cookie or query string."""
    anonymous = LeagueRequest()
    anonymous.method = "GET"
    anonymous.path = request.path
    anonymous.META["HTTP_HX_REQUEST"] = "true"
    anonymous.htmx = HtmxDetails(anonymous)
    anonymous.league = request.league
    anonymous.user = AnonymousUser()
    anonymous.member = None
    return anonymous
