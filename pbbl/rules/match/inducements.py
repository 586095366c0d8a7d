"""What a team may hire for one match, and at what price."""

from collections import Counter
from collections.abc import Iterator

from pbbl.rules.money import Item, gold
from pbbl.rules.races import Position, Race
from pbbl.rules.settings import Rules
from pbbl.rules.teams.improvements import normal_skills
from pbbl.rules.teams.player import Improvement, Player, rookie
from pbbl.rules.teams.roster import MOST_PLAYERS
from pbbl.rules.values import Value, data_file

BABES = "bloodweiser-babes"
BRIBES = "bribes"
TRAINING = "extra-team-training"
CHEF = "halfling-master-chef"
IGOR = "igor"
APOTHECARIES = "wandering-apothecaries"

EFFECTS = {
    BABES: "Each adds 1 to recovery from a knock-out.",
    BRIBES: "Each cancels a sending-off on 2+.",
    TRAINING: "Each is a team re-roll.",
    CHEF: "3D6 each half: he takes a re-roll from the opponent for each 4+.",
    IGOR: "Re-rolls one Regeneration.",
    APOTHECARIES: "Each treats one casualty.",
    "wizard": "One spell, cast at the table.",
}


class _Listing(Value):
    key: str
    name: str
    cost: int | None
    max: int | None
    race_costs: dict[str, int]
    only_races: tuple[str, ...] | None
    not_races: tuple[str, ...]
    surcharge: int = 0
    extra_skill_cost: int = 0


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
    races: tuple[str, ...]
    partner: Profile | None = None

    @property
    def profiles(self) -> tuple[Profile, ...]:
        """The one or two players who come for the fee."""
        return (self, self.partner) if self.partner else (self,)

    @property
    def billing(self) -> str:
        """The name that he is hired under, with his partner's."""
        return " and ".join(each.name for each in self.profiles)


class _Data(Value):
    inducements: tuple[_Listing, ...]
    star_players: tuple[Star, ...]


_DATA = data_file("rosters.json", _Data)
_LISTINGS = {each.key: each for each in _DATA.inducements}
STARS = {star.key: star for star in _DATA.star_players}
MOST_STARS = _LISTINGS["star-players"].max or 0
MERCENARY_SURCHARGE = _LISTINGS["mercenaries"].surcharge
MERCENARY_SKILL = _LISTINGS["mercenaries"].extra_skill_cost


class Inducement(Value):
    """Something that a team can hire by the number, at its race's price."""

    key: str
    name: str
    price: int
    most: int
    effect: str


class Mercenary(Value):
    """An order for one mercenary: his position's key, and any extra skill."""

    position: str
    skill: str = ""


class Basket(Value):
    """What a coach has chosen to hire for one match."""

    counts: dict[str, int] = {}
    stars: tuple[str, ...] = ()
    mercenaries: tuple[Mercenary, ...] = ()


def inducements_for(race: Race) -> dict[str, Inducement]:
    """Returns the inducements that a race can hire by the number, by their keys."""
    found = {}
    for key, listing in _LISTINGS.items():
        if not (listing.cost and listing.max):  # Stars and mercenaries have their own prices.
            continue
        if listing.only_races and race.name not in listing.only_races:
            continue
        if race.name in listing.not_races:
            continue
        price = listing.race_costs.get(race.name, listing.cost)
        found[key] = Inducement(
            key=key, name=listing.name, price=price, most=listing.max, effect=EFFECTS[key]
        )
    return found


def spending_money(team_value: int, petty_cash: int, opposing_value: int) -> int:
    """Returns the free gold that makes up a gap in team value.

    `opposing_value` includes the opponent's petty cash, and `team_value` excludes the team's own.
    """
    return max(0, opposing_value - team_value - petty_cash)


def mercenary_price(position: Position, skill: str = "") -> int:
    """Returns the fee for a mercenary of that position, with any extra skill."""
    price = position.cost + MERCENARY_SURCHARGE
    return price + MERCENARY_SKILL if skill else price


class Shop(Value):
    """What one team can hire for this match, and the gold that it has for that."""

    race: Race
    rules: Rules
    fielded: tuple[str, ...]  # The position of each player who is in the match already.
    free_money: int
    petty_cash: int

    @property
    def budget(self) -> int:
        """The most that the team can spend."""
        return self.free_money + self.petty_cash

    @property
    def inducements(self) -> dict[str, Inducement]:
        """The inducements on offer, by key."""
        return inducements_for(self.race)

    @property
    def stars(self) -> dict[str, Star]:
        """The star players who will play for this race, by key."""
        return {key: star for key, star in STARS.items() if self.race.name in star.races}

    @property
    def positions(self) -> dict[str, Position]:
        """The positions that a mercenary can have, by key."""
        return {each.key: each for each in self.race.positions}

    @property
    def lowest_price(self) -> int:
        """The price of the cheapest inducement or mercenary."""
        prices = [each.price for each in self.inducements.values()]
        return min(prices + [mercenary_price(each) for each in self.race.positions])

    def skills_for(self, position: Position) -> list[str]:
        """Returns the extra skills that a mercenary of that position can have."""
        return normal_skills(rookie(position, id="", number=0, name=""), self.rules)

    def bill(self, basket: Basket) -> list[Item]:
        """Returns a priced line for each thing in the basket. All must be on offer."""
        offered = self.inducements
        items = []
        for key, count in basket.counts.items():
            if count:
                inducement = offered[key]
                label = f"{inducement.name} × {count}" if count > 1 else inducement.name
                items.append(Item(label, inducement.price * count))
        items += [Item(STARS[key].billing, STARS[key].cost) for key in basket.stars]
        for each in basket.mercenaries:
            position = self.positions[each.position]
            label = f"Mercenary {position.name}"
            if each.skill:
                label += f" with {each.skill}"
            items.append(Item(label, mercenary_price(position, each.skill)))
        return items

    def total(self, basket: Basket) -> int:
        """Returns what the basket costs."""
        return sum(item.amount for item in self.bill(basket))

    def from_the_treasury(self, basket: Basket) -> int:
        """Returns the part of the basket's cost that the free money does not cover."""
        return max(0, self.total(basket) - self.free_money)

    def obstacle(self, basket: Basket) -> str:
        """Returns why the team cannot hire this basket, or "" if it can."""
        return next(self._obstacles(basket), "")

    def _obstacles(self, basket: Basket) -> Iterator[str]:
        offered = self.inducements
        positions = self.positions
        wanted = Counter(each.position for each in basket.mercenaries)
        if (
            basket.counts.keys() - offered.keys()
            or set(basket.stars) - self.stars.keys()
            or wanted.keys() - positions.keys()
        ):
            yield f"That is not on offer to {self.race.name} teams."
        for key, count in basket.counts.items():
            if not 0 <= count <= offered[key].most:
                yield f"{offered[key].name}: {offered[key].most} at most."
        has_a_star_twice = len(set(basket.stars)) < len(basket.stars)
        if has_a_star_twice or len(basket.stars) > MOST_STARS:
            yield f"{MOST_STARS} different star players at most."
        for key, count in wanted.items():
            if count + self.fielded.count(key) > positions[key].max:
                yield f"{positions[key].name}: {positions[key].max} at most in a match."
        for each in basket.mercenaries:
            if each.skill and each.skill not in self.skills_for(positions[each.position]):
                yield f"A {positions[each.position].name} cannot add {each.skill}."
        hired = len(basket.mercenaries) + sum(len(STARS[key].profiles) for key in basket.stars)
        if len(self.fielded) + hired > MOST_PLAYERS:
            yield f"That makes {len(self.fielded) + hired} fit players: {MOST_PLAYERS} at most."
        if (over := self.total(basket) - self.budget) > 0:
            yield f"That is {gold(over)} over the budget of {gold(self.budget)}."


def star_player(star: Star, profile: Profile, *, id: str, number: int) -> Player:
    """Returns the star, or his partner, as a player for one match."""
    position = Position(
        key=star.key,
        name=profile.name,
        max=1,
        cost=star.cost,
        ma=profile.ma,
        st=profile.st,
        ag=profile.ag,
        av=profile.av,
        skills=profile.skills,
        normal="",
        double="",
    )
    player = rookie(position, id=id, number=number, name=profile.name)
    return player.but(status="star", is_permanent=False)


def mercenary(position: Position, skill: str, *, id: str, number: int, name: str) -> Player:
    """Returns a mercenary as a player for one match."""
    learned = (Improvement(skill, is_gift=True),) if skill else ()
    player = rookie(position, id=id, number=number, name=name)
    return player.but(status="mercenary", is_permanent=False, improvements=learned)
