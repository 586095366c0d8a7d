"""The star players and inducements that a team can hire for one match."""

from pbbl.rules.house.rule import HouseRule
from pbbl.rules.races import RACES, Race
from pbbl.rules.values import Value, data_file

MERCENARIES = "mercenaries"
STAR_PLAYERS = "star-players"
BABES = "bloodweiser-babes"
BRIBES = "bribes"
TRAINING = "extra-team-training"
CHEF = "halfling-master-chef"
IGOR = "igor"
APOTHECARIES = "wandering-apothecaries"

_EFFECTS = {
    BABES: "Each adds 1 to recovery from a knock-out.",
    BRIBES: "Each cancels a sending-off on 2+.",
    TRAINING: "Each is a team re-roll.",
    CHEF: "3D6 each half: he takes a re-roll from the opponent for each 4+.",
    IGOR: "Re-rolls one Regeneration.",
    APOTHECARIES: "Each treats one casualty.",
    "wizard": "One spell, cast at the table.",
}


class Listing(Value):
    """An inducement as a league lists it. Stars and mercenaries have prices of their own."""

    key: str
    name: str
    cost: int | None
    max: int | None = 1
    race_costs: dict[str, int] = {}
    only_races: tuple[str, ...] | None = None
    not_races: tuple[str, ...] = ()
    surcharge: int = 0
    extra_skill_cost: int = 0
    effect: str = ""
    rules: tuple[HouseRule, ...] = ()

    def __str__(self) -> str:
        return self.name

    @property
    def is_core(self) -> bool:
        """Whether it is one of the game's own, even if the league has changed its terms."""
        return self.key in LISTINGS

    @property
    def is_hired_by_the_number(self) -> bool:
        """Whether it has one price, unlike stars and mercenaries."""
        return self.key not in (MERCENARIES, STAR_PLAYERS)

    def is_open_to(self, race: Race) -> bool:
        """Whether teams of that race may hire it."""
        if race.is_among(self.not_races):
            return False
        if race.is_among(self.only_races or ()):
            return True
        if race.key not in RACES and self.key in (IGOR, APOTHECARIES):
            return race.apothecary == (self.key == APOTHECARIES)
        return not self.only_races

    def names(self, race: Race) -> bool:
        """Whether it has a price or a limit for that race by name, which a copy would lack."""
        if self.key in (IGOR, APOTHECARIES):  # A copy's apothecary decides these.
            return race.is_among(self.race_costs)
        return race.is_among([*self.race_costs, *(self.only_races or ()), *self.not_races])

    def price_for(self, race: Race) -> int:
        """Returns what one costs a team of that race."""
        prices = (price for name, price in self.race_costs.items() if race.is_among([name]))
        return next(prices, self.cost or 0)


class Profile(Value):
    """The name, stats and skills of a star player or of his partner."""

    name: str
    ma: int
    st: int
    ag: int
    av: int
    skills: tuple[str, ...]


class Star(Profile):
    """A star player who can be hired for one match, with his partner if he has one."""

    key: str
    cost: int
    races: tuple[str, ...] = ()
    partner: Profile | None = None

    def __str__(self) -> str:
        return self.billing

    def plays_for(self, race: Race) -> bool:
        """Whether teams of that race may hire him."""
        return self.key in race.stars or race.is_among(self.races)

    @property
    def profiles(self) -> tuple[Profile, ...]:
        """The one or two players who come for the fee."""
        return (self, self.partner) if self.partner else (self,)

    @property
    def billing(self) -> str:
        """The name that he is hired under, with his partner's."""
        return " and ".join(each.name for each in self.profiles)


class _Data(Value):
    inducements: tuple[Listing, ...]
    star_players: tuple[Star, ...]


_DATA = data_file("rosters.json", _Data)
LISTINGS: dict[str, Listing] = {
    each.key: each.but(effect=_EFFECTS.get(each.key, "")) for each in _DATA.inducements
}
STARS = {star.key: star for star in _DATA.star_players}
