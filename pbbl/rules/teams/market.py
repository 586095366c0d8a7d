"""Hiring, firing and staff: what each costs, and what stands in the way."""

from itertools import chain, count

from pbbl.rules.money import shortfall
from pbbl.rules.settings import Rules
from pbbl.rules.teams.draft import Pick, closed, obstacle_to_adding
from pbbl.rules.teams.effects import AssetChanged, Fired, Returned, RosterEffect, Signed, TakenOn
from pbbl.rules.teams.player import Player, rookie
from pbbl.rules.teams.roster import FEWEST_PLAYERS, MOST_PLAYERS, Asset, Roster, assets_of
from pbbl.rules.values import Value
from pbbl.rules.words import counted

HIGHEST_NUMBER = 99


class Deal(Value):
    """A change to a roster, with its price. `obstacle` says why it cannot be made, if so."""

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
        """The gold that the team gets back, or 0."""
        return max(0, -self.price)


class Firing(Value):
    """What bringing a fired player back depends on."""

    refund: int
    has_played_since: bool


class Market(Value):
    """The deals that are open to a team with this roster and this much gold."""

    roster: Roster
    rules: Rules
    treasury: int
    paid: dict[str, list[int]] = {}  # `prices_paid`, for a team that has yet to play.

    @property
    def picks(self) -> list[Pick]:
        """Each kind of player that the race can hire, whether or not there is room."""
        race = self.roster.race
        kickers = race.line if self.rules.kicking else ()
        return [*map(Pick, race.open_positions), *(Pick(each, is_kicker=True) for each in kickers)]

    def hire(self, pick: Pick, player_id: str = "") -> Deal:
        """Returns the deal that signs a new player."""
        recruit = rookie(
            pick.position,
            id=player_id,
            number=self.free_number(),
            name=pick.name,
            is_kicker=pick.is_kicker,
        )
        obstacle = closed(pick, self.roster.race) or self.no_room_for(recruit)
        obstacle = obstacle or shortfall(pick.price, self.treasury)
        return Deal(
            label=f"Hired {recruit} ({pick.title})",
            price=pick.price,
            obstacle=obstacle,
            effect=Signed(recruit),
        )

    def take_on(self, player: Player) -> Deal:
        """Returns the deal that hires a journeyman for good, at his value."""
        obstacle = "" if player.status == "journeyman" else f"{player} is not for hire."
        if player.improvements_due:  # It is part of his price.
            obstacle = "Make his improvement first, on his page."
        obstacle = obstacle or self.no_room_for(player) or shortfall(player.value, self.treasury)
        effect = TakenOn(player.id, self.free_number())
        return Deal(
            label=f"Hired the journeyman {player}",
            price=player.value,
            obstacle=obstacle,
            effect=effect,
        )

    def release(self, player: Player) -> Deal:
        """Returns the deal that fires a player. Only a team yet to play gets a refund."""
        obstacle = "" if player.is_with_team else f"{player} is no longer with the team."
        refund = sum(self.paid.get(player.id, ()))
        return Deal(
            label=f"Let {player} go", price=-refund, obstacle=obstacle, effect=Fired(player.id)
        )

    def bring_back(self, player: Player, firing: Firing) -> Deal:
        """Returns the deal that restores a fired player as he left, repaying any refund."""
        obstacle = self.no_room_for(player)
        was_raised = not self.roster.race.position(player.position.key)
        if was_raised and len(self.roster.squad) < MOST_PLAYERS:
            obstacle = ""  # He has no position to fill.
        obstacle = obstacle or shortfall(firing.refund, self.treasury)
        effect = Returned(player.id, self.free_number(player.number), firing.has_played_since)
        return Deal(
            label=f"Brought back {player}", price=firing.refund, obstacle=obstacle, effect=effect
        )

    def take_back(self, player: Player, firing: Firing) -> Deal:
        """Returns `bring_back` as a coach may use it: only until the team's next match."""
        deal = self.bring_back(player, firing)
        if firing.has_played_since:
            too_late = "The team has played since he left. Only a commissioner can bring him back."
            return deal.but(obstacle=too_late)
        return deal

    def buy(self, asset: Asset) -> Deal:
        """Returns the deal for one more of an asset. Re-rolls cost double after a match."""
        kind = assets_of(self.roster.race)[asset]
        has_played = self.roster.has_played
        price = kind.cost * (2 if asset == "rerolls" and has_played else 1)
        if asset == "fan_factor" and has_played:
            obstacle = "Only results change it now."
        elif asset == "fan_factor" and not self.rules.sells_fan_factor:
            obstacle = "This league sells none."
        elif not kind.most:
            obstacle = f"Not for {self.roster.race.name} teams."
        elif self.roster.count(asset) >= kind.most:
            obstacle = f"{kind.most} at most."
        else:
            obstacle = shortfall(price, self.treasury)
        effect = AssetChanged(asset, 1, price)
        return Deal(label=f"{kind.name} +1", price=price, obstacle=obstacle, effect=effect)

    def give_up(self, asset: Asset) -> Deal:
        """Returns the deal for one fewer of an asset. Only a team yet to play is refunded."""
        kind = assets_of(self.roster.race)[asset]
        obstacle = "" if self.roster.count(asset) else "The team has none."
        refund = max(self.paid.get(asset, ()), default=0)
        if asset == "fan_factor" and self.roster.has_played:
            obstacle = "Only results change it now."
        elif self.paid.get(asset) and not refund:
            obstacle = "What is left was free."
        return Deal(
            label=f"{kind.name} −1",
            price=-refund,
            obstacle=obstacle,
            effect=AssetChanged(asset, -1),
        )

    def no_room_for(self, player: Player) -> str:
        """Returns why the roster cannot hold this player too, or "" if it can."""
        held = [Pick(each.position, is_kicker=each.is_kicker) for each in self.roster.squad]
        wanted = Pick(player.position, is_kicker=player.is_kicker)
        return obstacle_to_adding(wanted, held, self.roster.race, self.rules)

    def everything_back(self) -> list[Deal]:
        """Returns the deals that give up every player and asset, to start a new team again."""
        deals = [self.release(player) for player in self.roster.squad]
        for asset in assets_of(self.roster.race):
            prices = filter(None, self.paid.get(asset, ()))
            deals += [self.give_up(asset).but(price=-price) for price in prices]
        return deals

    def free_number(self, wanted: int = 1) -> int:
        """Returns the wanted shirt number if it is free, or else the lowest that is."""
        worn = {player.number for player in self.roster.squad}
        return next(number for number in chain([wanted], count(1)) if number not in worn)


def obstacle_to_playing(roster: Roster) -> str:
    """Returns why the team cannot play, as words to follow its name, or "" if it can."""
    if roster.is_incomplete:
        return f"need {FEWEST_PLAYERS} players for their first match"
    if due := sum(player.improvements_due for player in roster.squad):
        return f"have {counted(due, 'improvement')} to make first"
    return ""
