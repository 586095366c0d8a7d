"""What a new team paid for what it has, since that is what it gets back."""

from collections import defaultdict
from collections.abc import Iterable

from pbbl.rules.races import RACES, Race
from pbbl.rules.teams.effects import AssetChanged, RosterEffect, Signed
from pbbl.rules.teams.player import price_of
from pbbl.rules.teams.roster import assets_of


def prices_paid(history: Iterable[RosterEffect], race: Race) -> dict[str, list[int]]:
    """Returns the prices, dearest first, by a player's id or an asset's key.

    An asset that came with no price, as by an import, counts at the core game's.
    """
    listed = assets_of(RACES.get(race.key, race))
    paid: dict[str, list[int]] = defaultdict(list)
    for effect in history:
        if isinstance(effect, Signed):
            player = effect.recruit
            paid[player.id] = [price_of(player.position, is_kicker=player.is_kicker)]
        elif isinstance(effect, AssetChanged) and effect.step > 0:
            price = listed[effect.asset].cost if effect.price is None else effect.price
            paid[effect.asset] = sorted(paid[effect.asset] + [price] * effect.step, reverse=True)
        elif isinstance(effect, AssetChanged):
            del paid[effect.asset][: -effect.step]
    return dict(paid)
