"""What a phone reads to put the site, or one league, on its home screen."""

from textwrap import shorten

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.http import require_safe

from pbbl.core.colours import DEFAULT_PALETTE
from pbbl.leagues.access import Access, LeagueRequest, league_view

LETTERS_UNDER_AN_ICON = 15


@require_safe
def site_manifest(request: HttpRequest) -> HttpResponse:
    return _manifest("PBBL League", reverse("home"), DEFAULT_PALETTE.night)


@league_view(Access.READER)
def league_manifest(request: LeagueRequest) -> HttpResponse:
    league = request.league
    return _manifest(league.name, league.get_absolute_url(), league.palette.night)


def _manifest(name: str, start: str, colour: str) -> JsonResponse:
    manifest = {
        "id": start,
        "name": name,
        "short_name": shorten(name.removeprefix("The "), LETTERS_UNDER_AN_ICON, placeholder="")
        or name,
        "start_url": start,
        "scope": reverse("home"),  # Signing in is outside any league.
        "display": "standalone",
        "theme_color": colour,
        "background_color": colour,
        "icons": [
            {
                "src": static(f"icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in (192, 512)
            for purpose in ("any", "maskable")
        ],
    }
    return JsonResponse(manifest, content_type="application/manifest+json")
