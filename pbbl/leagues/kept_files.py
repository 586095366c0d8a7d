"""Feeds, PDFs, pictures and downloads, kept by each process until the league next changes.

Nothing here checks who asks. A view does that first, on every request.
"""

import zlib
from collections.abc import Callable

from django.core.cache import caches
from django.http import HttpResponse
from django.utils.cache import patch_cache_control

from pbbl.core.digests import digest
from pbbl.documents.cards import Card
from pbbl.leagues import versions
from pbbl.leagues.access import LeagueRequest
from pbbl.leagues.models import League

MOST_BYTES = 200_000  # Of one file, compressed. The cache holds 300 entries, so 60 MB in all.
AN_HOUR = 60 * 60
A_DAY = 24 * AN_HOUR


def kept_file(
    league: League, name: str, draw: Callable[[], HttpResponse], *, version: object = None
) -> HttpResponse:
    """Returns what `draw` last gave under this name, or draws it if the league has changed.

    `name` must hold all that makes one reader's file differ from another's. `version` is for
    what can change without a new version. `league` must have been read with its version, before
    anything that is drawn.
    """
    cache = caches["kept_files"]
    # The version is not in the key, so that a new drawing takes the place of the old.
    key = f"file:{league.pk}:{digest(name)}"
    stamp = versions.current(league), version
    if kept := cache.get(key):
        kept_stamp, headers, compressed = kept
        if kept_stamp == stamp:
            return HttpResponse(zlib.decompress(compressed), headers=headers)
    response = draw()
    compressed = zlib.compress(response.content)
    if response.status_code == 200 and len(compressed) <= MOST_BYTES:
        cache.set(key, (stamp, dict(response.headers), compressed), A_DAY)
    return response


def kept_card(request: LeagueRequest, draw: Callable[[], Card]) -> HttpResponse:
    """Answers with the picture for a shared link."""
    response = kept_file(request.league, request.path, lambda: draw().response())
    if request.league.is_public:
        patch_cache_control(response, private=True, max_age=AN_HOUR)
    return response
