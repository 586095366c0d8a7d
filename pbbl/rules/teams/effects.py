"""The things that can happen to a roster. Folded in order, they give the roster of today.

An effect on someone who is not there does nothing: a correction can remove the cause of a
later row.
"""

from collections.abc import Callable, Iterable

from pbbl.rules.dice import Roll
from pbbl.rules.races import Position
from pbbl.rules.teams.injuries import HARMS, STATS, Injury
from pbbl.rules.teams.player import HIGHEST_STAT, Improvement, Player
from pbbl.rules.teams.roster import Asset, Roster
from pbbl.rules.values import T, Value


class _Effect(Value):
    def apply(self, roster: Roster) -> Roster:
        """Returns the roster after this has happened to it."""
        raise NotImplementedError


class _PlayerEffect(_Effect):
    player: str

    def change(self, player: Player) -> Player:
        """Returns the player after this has happened to him."""
        raise NotImplementedError

    def apply(self, roster: Roster) -> Roster:
        players = (self.change(each) if each.id == self.player else each for each in roster.players)
        return roster.but(players=tuple(players))


class Signed(_Effect, tag="signed"):
    """A player joins the team."""

    recruit: Player

    def apply(self, roster: Roster) -> Roster:
        if roster.player(self.recruit.id):  # One correction kept him, and another restored him.
            return roster
        return roster.but(players=(*roster.players, self.recruit))


class Left(_PlayerEffect, tag="left"):
    """A player retires or walks out."""

    def change(self, player: Player) -> Player:
        if player.status == "dead":
            return player
        return player.but(status="retired", misses_next_game=False)


class Fired(Left, tag="fired"):
    """A player is fired. He may be brought back, so this does not make him fit."""

    def change(self, player: Player) -> Player:
        return player if player.status == "dead" else player.but(status="retired")


class Returned(_PlayerEffect, tag="returned"):
    """A fired player comes back, with that shirt number."""

    number: int
    has_sat_out: bool = False  # The team has played without him.

    def change(self, player: Player) -> Player:
        if player.status != "retired":
            return player
        is_out = player.misses_next_game and not self.has_sat_out
        return player.but(status="active", number=self.number, misses_next_game=is_out)


class PointsEarned(_PlayerEffect, tag="points"):
    """A player gains Star Player Points, or loses some."""

    points: int

    def change(self, player: Player) -> Player:
        return player.but(spp=max(0, player.spp + self.points))


class Injured(_PlayerEffect, tag="injured"):
    """A player suffers an injury, or dies."""

    injury: Injury

    def change(self, player: Player) -> Player:
        return player.after(self.injury)


class Recovered(_PlayerEffect, tag="recovered"):
    """A player no longer misses the next game."""

    def change(self, player: Player) -> Player:
        return player.but(misses_next_game=False)


class Sidelined(_PlayerEffect, tag="sidelined"):
    """A player misses the next game, though he is not injured."""

    def change(self, player: Player) -> Player:
        return player.but(misses_next_game=player.is_with_team)


class Reprofiled(_PlayerEffect, tag="reprofiled"):
    """A player takes his position's new profile and price, with his own gains and losses."""

    position: Position

    def change(self, player: Player) -> Player:
        stats = {}
        for stat in STATS:
            drift = getattr(player, stat) - getattr(player.position, stat)
            stats[stat] = max(1, min(HIGHEST_STAT, getattr(self.position, stat) + drift))
        return player.but(position=self.position, **stats)


class Healed(_PlayerEffect, tag="healed"):
    """A player's latest injury of this kind is undone, as if it had never happened."""

    harm: str
    number: int = 0  # For one who returns from the dead, whose own may be taken.

    def change(self, player: Player) -> Player:
        injury, rest = _without_last(player.injuries, lambda each: each.harm == self.harm)
        if injury is None:
            return player
        player = player.but(injuries=rest)
        stat = HARMS[self.harm].stat
        if injury.is_death:
            return player.but(
                status="active" if player.is_permanent else "journeyman",
                number=self.number or player.number,
                injuries=tuple(each for each in rest if not each.is_death),
            )
        return player.with_stat_changed(stat, 1) if stat and not injury.was_discarded else player


class TakenOn(_PlayerEffect, tag="taken_on"):
    """A journeyman is hired for good, with that shirt number."""

    number: int

    def change(self, player: Player) -> Player:
        if player.status != "journeyman":
            return player
        return player.but(status="active", is_permanent=True, number=self.number)


class Renamed(_PlayerEffect, tag="renamed"):
    """A player's name or shirt number changes."""

    name: str
    number: int

    def change(self, player: Player) -> Player:
        return player.but(name=self.name, number=self.number)


class ImprovementRolled(_PlayerEffect, tag="improvement_rolled"):
    """A player has rolled for an improvement, and has yet to choose it."""

    roll: Roll

    def change(self, player: Player) -> Player:
        return player.but(pending_rolls=(*player.pending_rolls, self.roll))


class RollsStruck(_PlayerEffect, tag="rolls_struck"):
    """A player's unspent improvement rolls are cancelled, to be rolled again."""

    def change(self, player: Player) -> Player:
        return player.but(pending_rolls=())


class Improved(_PlayerEffect, tag="improved"):
    """A player gains a skill or a stat. Unless it is a gift, it spends his oldest roll."""

    improvement: Improvement

    def change(self, player: Player) -> Player:
        gain = self.improvement
        rolls = player.pending_rolls
        if rolls and not gain.is_gift:
            gain = gain.but(roll=rolls[0])
            rolls = rolls[1:]
        player = player.but(improvements=(*player.improvements, gain), pending_rolls=rolls)
        return player.with_stat_changed(gain.stat, 1) if gain.stat else player


class Unlearned(_PlayerEffect, tag="unlearned"):
    """A player loses his latest improvement of that name."""

    name: str

    def change(self, player: Player) -> Player:
        lost, rest = _without_last(player.improvements, lambda each: str(each) == self.name)
        player = player.but(improvements=rest)
        return player.with_stat_changed(lost.stat, -1) if lost and lost.stat else player


class AssetChanged(_Effect, tag="asset", omit_defaults=True):
    """The team's re-rolls, Fan Factor or staff go up or down by `step`."""

    asset: Asset
    step: int
    price: int | None = None  # What each one cost, if that is known. A gift cost 0.

    def apply(self, roster: Roster) -> Roster:
        return roster.but(**{self.asset: max(0, roster.count(self.asset) + self.step)})


class Played(_Effect, tag="played"):
    """The team has played a match, so it no longer counts as new."""

    def apply(self, roster: Roster) -> Roster:
        return roster.but(has_played=True)


RosterEffect = (
    Signed
    | Left
    | Fired
    | Returned
    | PointsEarned
    | Injured
    | Recovered
    | Sidelined
    | Reprofiled
    | Healed
    | TakenOn
    | Renamed
    | ImprovementRolled
    | RollsStruck
    | Improved
    | Unlearned
    | AssetChanged
    | Played
)


def _without_last(
    items: tuple[T, ...], wanted: Callable[[T], bool]
) -> tuple[T | None, tuple[T, ...]]:
    for index in reversed(range(len(items))):
        if wanted(items[index]):
            return items[index], items[:index] + items[index + 1 :]
    return None, items


def fold(roster: Roster, effects: Iterable[RosterEffect]) -> Roster:
    """Returns the roster after each of the effects, in order."""
    for effect in effects:
        roster = effect.apply(roster)
    return roster
