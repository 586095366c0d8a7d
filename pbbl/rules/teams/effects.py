"""The things that can happen to a roster. Folded in order, they give the roster of today.

An effect on someone who is not there does nothing: a correction can remove the cause of a
later row.
"""

from collections.abc import Iterable

from pbbl.rules.teams.injuries import Injury
from pbbl.rules.teams.player import Player
from pbbl.rules.teams.roster import Asset, Roster
from pbbl.rules.values import Value


class _PlayerEffect(Value):
    player: str

    def change(self, player: Player) -> Player:
        raise NotImplementedError

    def apply(self, roster: Roster) -> Roster:
        players = (self.change(each) if each.id == self.player else each for each in roster.players)
        return roster.but(players=tuple(players))


class Signed(Value, tag="signed"):
    recruit: Player

    def apply(self, roster: Roster) -> Roster:
        return roster.but(players=(*roster.players, self.recruit))


class Left(_PlayerEffect, tag="left"):
    def change(self, player: Player) -> Player:
        if player.status == "dead":
            return player
        return player.but(status="retired", misses_next_game=False)


class PointsEarned(_PlayerEffect, tag="points"):
    points: int

    def change(self, player: Player) -> Player:
        return player.but(spp=max(0, player.spp + self.points))


class Injured(_PlayerEffect, tag="injured"):
    injury: Injury

    def change(self, player: Player) -> Player:
        return player.after(self.injury)


class Recovered(_PlayerEffect, tag="recovered"):
    def change(self, player: Player) -> Player:
        return player.but(misses_next_game=False)


class AssetChanged(Value, tag="asset"):
    asset: Asset
    step: int

    def apply(self, roster: Roster) -> Roster:
        return roster.but(**{self.asset: max(0, roster.count(self.asset) + self.step)})


class Played(Value, tag="played"):
    def apply(self, roster: Roster) -> Roster:
        return roster.but(has_played=True)


RosterEffect = Signed | Left | PointsEarned | Injured | Recovered | AssetChanged | Played


def fold(roster: Roster, effects: Iterable[RosterEffect]) -> Roster:
    for effect in effects:
        roster = effect.apply(roster)
    return roster
