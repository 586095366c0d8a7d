"""A commissioner's overrides of a team's figures, each recorded with its reason."""

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.models import Act
from pbbl.rules.money import Item, gold
from pbbl.rules.teams.effects import AssetChanged, PointsEarned, RosterEffect
from pbbl.rules.teams.roster import Asset, assets_of
from pbbl.rules.teams.rulings import rulings_for
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.firings import require_fired
from pbbl.teams.models import Player, Team
from pbbl.teams.permissions import require_unfrozen, team_for_ruling


@once_per_key("override_gold")
def override_gold(act: Act, *, team: Team, amount: int, reason: str) -> None:
    team = _team_to_override(act, team)
    before = team.treasury
    if not amount:
        raise Refused("That would change nothing.")
    ledger.post(journal.begin_change(act, team), [Item(f"Ruling: {reason}"[:200], amount)])
    what = f"{team}: treasury {gold(team.treasury)} (was {gold(before)})"
    act.describe(f"{what}. Reason: {reason}", act.league.url("log") + "?only=commissioner")


@once_per_key("override_asset")
def override_asset(act: Act, *, team: Team, asset: Asset, count: int, reason: str) -> None:
    team = _team_to_override(act, team)
    kind = assets_of(team.race)[asset]
    before = rosters.roster_of(team).count(asset)
    if count == before:
        raise Refused(f"It is {count} already.")
    if count > kind.most and asset != "fan_factor":  # Its limit is only on buying.
        raise Refused(f"{kind.plural}: {kind.most} at most for this team.")
    rosters.apply(journal.begin_change(act, team), [AssetChanged(asset, count - before)])
    what = f"{team}: {kind.plural} {count} (was {before})"
    act.describe(f"{what}. Reason: {reason}", act.league.url("team", team.pk))


@once_per_key("override_points")
def override_points(act: Act, *, player: Player, spp: int, reason: str) -> None:
    team = _team_to_override(act, player.team)
    before = rosters.find(rosters.roster_of(team), player).spp
    if spp == before:
        raise Refused(f"He has {spp} already.")
    effect = PointsEarned(player.key, spp - before)
    _rule(act, team, player, effect=effect, what=f"{spp} SPP (was {before})", reason=reason)


@once_per_key("override_player")
def override_player(act: Act, *, player: Player, ruling: str, reason: str) -> None:
    """Gives a player, or takes from him, a skill, a stat or an injury."""
    team = _team_to_override(act, player.team)
    market = rosters.market_for(team, act.league.rules)
    chosen = rulings_for(rosters.find(market.roster, player), market).get(ruling)
    if chosen is None:
        raise Refused(f"That does not apply to {player} as he is now.")
    _rule(act, team, player, effect=chosen.effect, what=chosen.label, reason=reason)


@once_per_key("bring_back_player")
def bring_back_player(act: Act, *, player: Player, reason: str) -> None:
    """Brings back a fired player, however long ago he left."""
    team = _team_to_override(act, player.team)
    firing = require_fired(team, player)
    market = rosters.market_for(team, act.league.rules)
    deal = market.bring_back(rosters.find(market.roster, player), firing)
    if deal.obstacle:
        raise Refused(deal.obstacle)
    change = journal.begin_change(act, team)
    summary = f"{team}: {deal.label}"
    if deal.price:
        ledger.spend(change, deal.label, deal.price)
        summary += f" for {gold(deal.price)}"
    rosters.apply(change, [deal.effect])
    act.describe(f"{summary}. Reason: {reason}", act.league.url("player", player.pk))


def _team_to_override(act: Act, team: Team) -> Team:
    team = team_for_ruling(act, team)
    require_unfrozen(team)
    return team


def _rule(
    act: Act, team: Team, player: Player, effect: RosterEffect, what: str, reason: str
) -> None:
    rosters.apply(journal.begin_change(act, team), [effect])
    summary = f"{player} of {team}. {what}. Reason: {reason}"
    act.describe(summary, act.league.url("player", player.pk))
