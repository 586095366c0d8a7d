"""A team's players and staff, and their value."""

from itertools import count, islice
from typing import Literal
from zlib import crc32

from pbbl.rules.money import Item
from pbbl.rules.races import RACES, ROSTER_DATA, Position, Race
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
    cost = ROSTER_DATA.staff_costs
    most_staff = 50  # The rules have no limit; this one only keeps out slips.
    kinds = (
        AssetKind("rerolls", "Re-roll", "Re-rolls", race.reroll_cost, 8),
        AssetKind("fan_factor", "Fan Factor", "Fan Factor", cost["fan_factor"], 9),
        AssetKind(
            "apothecaries", "Apothecary", "Apothecary", cost["apothecary"], int(race.apothecary)
        ),
        AssetKind(
            "assistant_coaches",
            "Assistant coach",
            "Assistant coaches",
            cost["assistant_coach"],
            most_staff,
        ),
        AssetKind("cheerleaders", "Cheerleader", "Cheerleaders", cost["cheerleader"], most_staff),
    )
    return {kind.key: kind for kind in kinds}


class Roster(Value):
    race_key: str
    players: tuple[Player, ...] = ()  # Everyone who ever signed, the dead and retired too.
    rerolls: int = 0
    fan_factor: int = 0
    apothecaries: int = 0
    assistant_coaches: int = 0
    cheerleaders: int = 0
    has_played: bool = False

    @property
    def race(self) -> Race:
        return RACES[self.race_key]

    @property
    def squad(self) -> list[Player]:
        active = (player for player in self.players if player.status == "active")
        return sorted(active, key=lambda player: player.number)

    @property
    def fit(self) -> list[Player]:
        return [player for player in self.squad if not player.misses_next_game]

    @property
    def is_incomplete(self) -> bool:
        """Whether it is new, and has yet to buy the players that its first match needs."""
        return not self.has_played and len(self.squad) < FEWEST_PLAYERS

    @property
    def journeymen_needed(self) -> int:
        return max(0, FEWEST_PLAYERS - len(self.fit))

    def player(self, player_id: str) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def holding(self, position: Position) -> int:
        return sum(player.position.key == position.key for player in self.squad)

    def count(self, asset: Asset) -> int:
        return int(getattr(self, asset))


def journeymen_for(roster: Roster, *, id_prefix: str) -> list[Player]:
    """They wear free numbers past 16."""
    worn = {player.number for player in roster.squad}
    free = (number for number in count(MOST_PLAYERS + 1) if number not in worn)
    numbers = islice(free, roster.journeymen_needed)
    taken = {player.name for player in roster.players}
    names = made_up_names(roster.race_key, crc32(id_prefix.encode()), taken)
    return [
        rookie(roster.race.line[0], id=f"{id_prefix}-{number}", number=number, name=name).but(
            status="journeyman", is_permanent=False
        )
        for number, name in zip(numbers, names, strict=False)
    ]


def value_items(roster: Roster, *, upgrades: int = 0) -> list[Item]:
    """Team value for the next match, line by line."""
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
    ]
    return [item for item in items if item.amount]


def team_value(roster: Roster, *, upgrades: int = 0) -> int:
    return sum(item.amount for item in value_items(roster, upgrades=upgrades))
