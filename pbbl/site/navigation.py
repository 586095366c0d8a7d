"""The context processor that gives every page its league, its reader and its current tab."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from pbbl.leagues.kept_pages import page_key

# The tab that is lit, by the part of the address after the league's slug.
_SECTIONS = {
    "": "home",
    **dict.fromkeys(
        ["news", "rules", "follow", "notifications", "pages", "photos", "search"], "home"
    ),
    "stats": "stats",
    "table": "table",
    "seasons": "table",
    "competitions": "table",
    "matches": "matches",
    "kick": "matches",
    "teams": "teams",
    "players": "teams",
    "coaches": "teams",
    "grounds": "teams",
    "bounties": "teams",
}


def context(request: HttpRequest) -> dict[str, Any]:
    league = getattr(request, "league", None)
    if league is None:
        return {"demo": settings.DEMO}
    parts = request.path.split("/")[3:]
    first = next((each for each in ("manage", "times", "matches") if each in parts), parts[0])
    return {
        "demo": settings.DEMO,
        "league": league,
        "rules": league.rules,
        "member": getattr(request, "member", None),
        "section": _SECTIONS.get(first, "admin"),
        "page_key": page_key(request, league),
    }
