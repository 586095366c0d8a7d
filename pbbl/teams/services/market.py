"""Hiring, firing and staff."""

from uuid import uuid4

from pbbl.core.refusals import Refused
from pbbl.leagues.acts import once_per_key
from pbbl.leagues.dice import any_seed
from pbbl.leagues.models import Act
from pbbl.rules.money import Item, gold
from pbbl.rules.teams.draft import Pick, starting_gold
from pbbl.rules.teams.effects import Renamed
from pbbl.rules.teams.market import Deal
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.roster import Asset
from pbbl.teams import journal, ledger, rosters
from pbbl.teams.firings import require_fired
from pbbl.teams.models import Change, Player, Team
from pbbl.teams.permissions import team_to_change


@once_per_key("hire_player")
def hire_player(act: Act, *, team: Team, pick: Pick) -> None:
    team = team_to_change(act, team)
    market = rosters.market_for(team, act.league.rules)
    if pick.position != team.race.position(pick.position.key):
        raise Refused(f"{team.race} teams have no {pick.position.name} on those terms. Look again.")
    taken = {player.name for player in market.roster.players}
    name = pick.name or next(made_up_names(team.race_key, any_seed(), taken))
    _close_deal(act, team, market.hire(pick.but(name=name), uuid4().hex))


@once_per_key("hire_journeyman")
def hire_journeyman(act: Act, *, player: Player) -> None:
    team = team_to_change(act, player.team)
    market = rosters.market_for(team, act.league.rules)
    _close_deal(act, team, market.take_on(rosters.find(market.roster, player)))


@once_per_key("release_player")
def release_player(act: Act, *, player: Player) -> None:
    team = team_to_change(act, player.team)
    market = rosters.market_for(team, act.league.rules)
    _close_deal(act, team, market.release(rosters.find(market.roster, player)))


@once_per_key("take_back_player")
def take_back_player(act: Act, *, player: Player) -> None:
    """Takes back a player who was fired since the last match, whatever was done after that."""
    team = team_to_change(act, player.team)
    firing = require_fired(team, player)
    market = rosters.market_for(team, act.league.rules)
    _close_deal(act, team, market.take_back(rosters.find(market.roster, player), firing))


@once_per_key("trade_asset")
def trade_asset(act: Act, *, team: Team, asset: Asset, buying: bool) -> None:
    """Buys or gives up one re-roll, point of Fan Factor or member of staff."""
    team = team_to_change(act, team)
    market = rosters.market_for(team, act.league.rules)
    _close_deal(act, team, market.buy(asset) if buying else market.give_up(asset))


@once_per_key("change_race")
def change_race(act: Act, *, team: Team, race: str) -> None:
    """Refunds the whole roster and changes the race. The name, ground and fixtures stay."""
    team = team_to_change(act, team)
    if team.has_played:
        raise Refused("A team's race is fixed by its first match.")
    rules = act.league.rules
    if race not in rules.open_races:
        raise Refused("This league takes no new teams of that race.")
    deals = rosters.market_for(team, rules).everything_back()
    change = journal.begin_change(act, team)
    ledger.spend(
        change, f"Refund of the {team.race.name} roster", sum(deal.price for deal in deals)
    )
    if more_gold := starting_gold(rules.races[race], rules) - starting_gold(team.race, rules):
        ledger.post(change, [Item(f"Starting gold as {rules.races[race]}", more_gold)])
    columns = rosters.race_columns(race, rules)
    vars(team).update(columns)
    team.save(update_fields=columns)
    rosters.apply(change, [deal.effect for deal in deals])
    rosters.refold(team)
    act.describe(f"{team} start again as {team.race.name}.", act.league.url("team", team.pk))


@once_per_key("rename_player")
def rename_player(act: Act, *, player: Player, name: str, number: int) -> None:
    """Sets a player's name and number. Whoever wears the new number takes the old one."""
    team = team_to_change(act, player.team)
    roster = rosters.roster_of(team)
    old = rosters.find(roster, player)
    if old.status != "active":
        raise Refused(f"{old} is not on the roster.")
    swaps = [each for each in roster.squad if each.number == number and each.id != old.id]
    effects = [Renamed(old.id, name, number), *(Renamed(e.id, e.name, old.number) for e in swaps)]
    rosters.apply(journal.begin_change(act, team, Change.Undo.ALLOWED), effects)
    summary = f"{team}: {old}, number {old.number}, is now {name}, number {number}."
    act.describe(summary, act.league.url("player", player.pk))


def _close_deal(act: Act, team: Team, deal: Deal) -> None:
    if deal.obstacle:
        raise Refused(deal.obstacle)
    change = journal.begin_change(act, team, Change.Undo.ALLOWED)
    if deal.price:
        ledger.spend(change, deal.label, deal.price)
    rosters.apply(change, [deal.effect])
    cost = ""
    if deal.price > 0:
        cost = f" for {gold(deal.price)}"
    elif deal.price < 0:
        cost = f" for {gold(-deal.price)} back"
    player = team.players.filter(key=deal.player).first()
    link = act.league.url("player", player.pk) if player else act.league.url("hire", team.pk)
    act.describe(f"{team}: {deal.label}{cost}.", link)
