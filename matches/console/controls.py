"""The console's player tiles and answer buttons as HTML, cached since few taps change them."""

from functools import lru_cache
from threading import Lock

import msgspec
from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from pbbl.rules.match.prompts import Prompt
from pbbl.rules.sides import Side
from pbbl.rules.teams.player import Player
from pbbl.rules.values import Value


class Squad(Value):
    """A side's players, each with whether he is off the pitch."""

    side: Side
    players: tuple[tuple[Player, bool], ...]


@lru_cache(maxsize=512)
def tiles(part: str, squad: Squad) -> SafeString:
    context = {"side": squad.side, "players": squad.players}
    return SafeString(render_to_string(f"matches/console/players.html#{part}", context))


@cached(LRUCache(maxsize=1_024), key=lambda *given: msgspec.json.encode(given), lock=Lock())
def ways_to_answer(prompt: Prompt, has_real_dice: bool) -> SafeString:
    context = {"prompt": prompt, "has_real_dice": has_real_dice}
    return SafeString(render_to_string("matches/console/answers.html", context))
