"""The console's player tiles and answer buttons as HTML, cached since few taps change them."""

from functools import lru_cache
from threading import Lock

import msgspec
from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from pbbl.rules.match.prompts import Prompt
from pbbl.rules.match.state import SideState
from pbbl.rules.sides import Side
from pbbl.rules.teams.player import Player


def tiles(part: str, side: Side, squad: SideState) -> SafeString:
    return _drawn(part, side, tuple((p, squad.is_off(p.id)) for p in squad.players.values()))


@lru_cache(maxsize=512)
def _drawn(part: str, side: Side, players: tuple[tuple[Player, bool], ...]) -> SafeString:
    context = {"side": side, "players": players}
    return SafeString(render_to_string(f"matches/console/players.html#{part}", context))


@cached(LRUCache(maxsize=1_024), key=msgspec.json.encode, lock=Lock())
def ways_to_answer(prompt: Prompt) -> SafeString:
    return SafeString(render_to_string("matches/console/answers.html", {"prompt": prompt}))
