"""A team's players and staff, and their value."""

from itertools import count, islice
from typing import Literal
from zlib import crc32

from pbbl.rules.money import Item
from pbbl.rules.races import RACES, ROSTER_DATA, Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.names import made_up_names
from pbbl.rules.teams.player import Player, rookie
from pbbl.rules.values import Value
from pbbl.rules.words import counted

FEWEST_PLAYERS = 11
MOST_PLAYERS = 16

Asset = Literal["rerolls", "fan_factor", "apothecaries", "assistant_coaches", "cheerleaders"]


class AssetKind(Value):
    """Something that a team counts, other than players."""

    key: Asset
    name: str
    plural: str
    cost: int
    most: int  # The most that can be bought.


def assets_of(race: Race) -> dict[Asset, AssetKind]:
    """Returns the name, price and limit of each asset for a team of that race."""
    cost = ROSTER_DATA.staff_costs
    most_staff = 50  # The rules have no limit; this one only keeps out slips.
    kinds = (
        AssetKind(key="rerolls", name="Re-roll", plural="Re-rolls", cost=race.reroll_cost, most=8),
        AssetKind(
            key="fan_factor",
            name="Fan Factor",
            plural="Fan Factor",
            cost=cost["fan_factor"],
            most=9,
        ),
        AssetKind(
            key="apothecaries",
            name="Apothecary",
            plural="Apothecary",
            cost=cost["apothecary"],
            most=int(race.apothecary),
        ),
        AssetKind(
            key="assistant_coaches",
            name="Assistant coach",
            plural="Assistant coaches",
            cost=cost["assistant_coach"],
            most=most_staff,
        ),
        AssetKind(
            key="cheerleaders",
            name="Cheerleader",
            plural="Cheerleaders",
            cost=cost["cheerleader"],
            most=most_staff,
        ),
    )
    return {kind.key: kind for kind in kinds}


def assets_for_sale(race: Race, rules: Rules) -> dict[Asset, AssetKind]:
    """Returns `assets_of`, with the limits on what a new team buys beyond its starting kit."""
    kinds = assets_of(race)
    fans = kinds["fan_factor"]
    most = fans.most - rules.free_fan_factor if rules.sells_fan_factor else 0
    return kinds | {"fan_factor": fans.but(most=most)}


class Roster(Value):
    """A team's players, re-rolls, Fan Factor and staff."""

    race_key: str
    players: tuple[Player, ...] = ()  # Everyone who ever signed, the dead and retired too.
    rerolls: int = 0
    fan_factor: int = 0
    apothecaries: int = 0
    assistant_coaches: int = 0
    cheerleaders: int = 0
    has_played: bool = False
    own_race: Race | None = None  # Its race, if the league has added or changed that.

    @property
    def race(self) -> Race:
        """The team's race."""
        return self.own_race or RACES[self.race_key]

    @property
    def squad(self) -> list[Player]:
        """The players on the roster now, by shirt number. Journeymen are not among them."""
        active = (player for player in self.players if player.status == "active")
        return sorted(active, key=lambda player: player.number)

    @property
    def fit(self) -> list[Player]:
        """The players of the squad who can play in the next match."""
        return [player for player in self.squad if not player.misses_next_game]

    @property
    def is_incomplete(self) -> bool:
        """Whether it is new, and has yet to buy the players that its first match needs."""
        return not self.has_played and len(self.squad) < FEWEST_PLAYERS

    @property
    def journeymen_needed(self) -> int:
        """How many journeymen bring the fit players up to eleven."""
        return max(0, FEWEST_PLAYERS - len(self.fit))

    def player(self, player_id: str) -> Player | None:
        """Returns the player with that id, even if he has died or left, or None."""
        return next((player for player in self.players if player.id == player_id), None)

    def holding(self, position: Position) -> int:
        """Returns how many of the squad play in that position."""
        return sum(player.position.key == position.key for player in self.squad)

    def count(self, asset: Asset) -> int:
        """Returns how many of that asset the team has."""
        return int(getattr(self, asset))


def journeymen_for(roster: Roster, *, id_prefix: str) -> list[Player]:
    """Returns the journeymen that the team needs for a match. Their numbers start at 17."""
    worn = {player.number for player in roster.squad}
    free = (number for number in count(MOST_PLAYERS + 1) if number not in worn)
    numbers = islice(free, roster.journeymen_needed)
    taken = {player.name for player in roster.players}
    names = made_up_names(roster.race_key, crc32(id_prefix.encode()), taken)
    journeymen = []
    for number, name in zip(numbers, names, strict=False):
        player = rookie(roster.race.line[0], id=f"{id_prefix}-{number}", number=number, name=name)
        journeymen.append(player.but(status="journeyman", is_permanent=False))
    return journeymen


def treasury_in_value(treasury: int, rules: Rules) -> int:
    """Returns what that treasury adds to team value, which is 0 in most leagues."""
    return max(0, treasury - rules.treasury_left_out) if rules.treasury_in_team_value else 0


def value_items(roster: Roster, *, upgrades: int = 0, treasury: int = 0) -> list[Item]:
    """Returns the lines that add up to the team's value for its next match."""
    fit = roster.fit
    journeymen = 0 if roster.is_incomplete else roster.journeymen_needed  # It can have no match.
    items = [
        Item(counted(len(fit), "fit player"), sum(player.value for player in fit)),
        Item(
            counted(journeymen, "journeyman", "journeymen"), journeymen * roster.race.line[0].cost
        ),
        *(
            Item(f"{kind.plural} × {roster.count(key)}", roster.count(key) * kind.cost)
            for key, kind in assets_of(roster.race).items()
        ),
        Item("Stadium upgrades", upgrades),
        Item("Gold in the treasury", treasury),
    ]
    return [item for item in items if item.amount]


def team_value(roster: Roster, *, upgrades: int = 0, treasury: int = 0) -> int:
    """Returns the team's value for its next match, with what its ground and its treasury add."""
    return sum(item.amount for item in value_items(roster, upgrades=upgrades, treasury=treasury))
