"""Hiring, firing and staff: what each costs, and what stands in the way."""

from itertools import chain, count

from pbbl.rules.money import shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import Pick, obstacle_to_adding
from pbbl.rules.teams.effects import AssetChanged, Fired, Returned, RosterEffect, Signed, TakenOn
from pbbl.rules.teams.player import Player, price_of, rookie
from pbbl.rules.teams.roster import FEWEST_PLAYERS, MOST_PLAYERS, Asset, Roster, assets_of
from pbbl.rules.values import Value
from pbbl.rules.words import counted

HIGHEST_NUMBER = 99


class Deal(Value):
    label: str
    price: int  # Below zero for a refund.
    obstacle: str
    effect: RosterEffect

    @property
    def player(self) -> str:
        """The id of the player that it concerns, if any."""
        if isinstance(self.effect, Signed):
            return self.effect.recruit.id
        return self.effect.player if isinstance(self.effect, Fired | Returned | TakenOn) else ""

    @property
    def refund(self) -> int:
        return max(0, -self.price)


class Firing(Value):
    """What bringing a fired player back depends on."""

    refund: int
    has_played_since: bool


class Market(Value):
    roster: Roster
    rules: Rules
    treasury: int

    @property
    def picks(self) -> list[Pick]:
        """Who can be asked for, whether or not there is room."""
        race = self.roster.race
        kickers = race.line if self.rules.kicking else ()
        return [*map(Pick, race.positions), *(Pick(each, is_kicker=True) for each in kickers)]

    def hire(self, pick: Pick, player_id: str = "") -> Deal:
        recruit = rookie(
            pick.position,
            id=player_id,
            number=self.free_number(),
            name=pick.name,
            is_kicker=pick.is_kicker,
        )
        obstacle = self.no_room_for(recruit) or shortfall(pick.price, self.treasury)
        return Deal(f"Hired {recruit} ({pick.title})", pick.price, obstacle, Signed(recruit))

    def take_on(self, player: Player) -> Deal:
        """A journeyman stays, at his value."""
        obstacle = "" if player.status == "journeyman" else f"{player} is not for hire."
        if player.improvements_due:  # It is part of his price.
            obstacle = "Make his improvement first, on his page."
        obstacle = obstacle or self.no_room_for(player) or shortfall(player.value, self.treasury)
        effect = TakenOn(player.id, self.free_number())
        return Deal(f"Hired the journeyman {player}", player.value, obstacle, effect)

    def release(self, player: Player) -> Deal:
        obstacle = "" if player.is_with_team else f"{player} is no longer with the team."
        refund = (
            0 if self.roster.has_played else price_of(player.position, is_kicker=player.is_kicker)
        )
        return Deal(f"Let {player} go", -refund, obstacle, Fired(player.id))

    def bring_back(self, player: Player, firing: Firing) -> Deal:
        """He returns as he left, and the team pays back any refund."""
        obstacle = self.no_room_for(player)
        was_raised = player.position not in self.roster.race.positions
        if was_raised and len(self.roster.squad) < MOST_PLAYERS:
            obstacle = ""  # He has no position to fill.
        obstacle = obstacle or shortfall(firing.refund, self.treasury)
        effect = Returned(player.id, self.free_number(player.number), firing.has_played_since)
        return Deal(f"Brought back {player}", firing.refund, obstacle, effect)

    def take_back(self, player: Player, firing: Firing) -> Deal:
        """A coach may bring him back until the next match."""
        deal = self.bring_back(player, firing)
        if firing.has_played_since:
            too_late = "The team has played since he left. Only a commissioner can bring him back."
            return deal.but(obstacle=too_late)
        return deal

    def buy(self, asset: Asset) -> Deal:
        kind, has_played = assets_of(self.roster.race)[asset], self.roster.has_played
        price = kind.cost * (2 if asset == "rerolls" and has_played else 1)
        if asset == "fan_factor" and has_played:
            obstacle = "Only results change it now."
        elif not kind.most:
            obstacle = f"Not for {self.roster.race.name} teams."
        elif self.roster.count(asset) >= kind.most:
            obstacle = f"{kind.most} at most."
        else:
            obstacle = shortfall(price, self.treasury)
        return Deal(f"{kind.name} +1", price, obstacle, AssetChanged(asset, 1))

    def give_up(self, asset: Asset) -> Deal:
        kind, has_played = assets_of(self.roster.race)[asset], self.roster.has_played
        obstacle = "" if self.roster.count(asset) else "The team has none."
        if asset == "fan_factor" and has_played:
            obstacle = "Only results change it now."
        refund = 0 if has_played else kind.cost
        return Deal(f"{kind.name} −1", -refund, obstacle, AssetChanged(asset, -1))

    def no_room_for(self, player: Player) -> str:
        held = [Pick(each.position, is_kicker=each.is_kicker) for each in self.roster.squad]
        wanted = Pick(player.position, is_kicker=player.is_kicker)
        return obstacle_to_adding(wanted, held, self.roster.race, self.rules)

    def everything_back(self) -> list[Deal]:
        """For a team that has not played, and wants to start again."""
        assets = (key for key in assets_of(self.roster.race) for _ in range(self.roster.count(key)))
        return [*map(self.release, self.roster.squad), *map(self.give_up, assets)]

    def free_number(self, wanted: int = 1) -> int:
        worn = {player.number for player in self.roster.squad}
        return next(number for number in chain([wanted], count(1)) if number not in worn)


def obstacle_to_playing(roster: Roster) -> str:
    """Completes "The team …", or is empty."""
    if roster.is_incomplete:
        return f"need {FEWEST_PLAYERS} players for their first match"
    if due := sum(player.improvements_due for player in roster.squad):
        return f"have {counted(due, 'improvement')} to make first"
    return ""
